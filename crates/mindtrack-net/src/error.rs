/// Why fitted weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is not in the safetensors format, or lacks a table.
    #[error("the weights cannot be read; fit them again with mindtrack-lab")]
    File(#[from] safetensors::SafeTensorError),
    /// The file does not list its layers.
    #[error("the weights do not list their layers; fit them again with mindtrack-lab")]
    Contents(#[from] serde_json::Error),
    /// A layer is missing, or has other sizes than the network needs.
    #[error("the weights have no layer `{0}` of the right size; fit them again with mindtrack-lab")]
    Layer(String),
    /// A layer was fitted to other features.
    #[error(
        "the layer `{layer}` was fitted to other features than this release's, first at \
         `{feature}`; fit the weights again with mindtrack-lab"
    )]
    Layout {
        /// The layer.
        layer: String,
        /// The first feature that differs.
        feature: String,
    },
}
