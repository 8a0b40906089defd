use mindtrack_core::attention::{ModelError, Piece, Plan};
use mindtrack_core::{Head, Heatmap, single_spaced};

use crate::reading::check_length;
use crate::{MindTrack, Result};

/// A heatmap shows at most this many tokens, as more cannot be read.
pub const MAX_HEATMAP_TOKENS: usize = 128;

impl MindTrack {
    /// One head's attention over the start of `text`, after the paper's pad if `padded`.
    ///
    /// It holds the first [`MAX_HEATMAP_TOKENS`] tokens, and logs a warning if there are more.
    pub fn heatmap(&self, text: &str, head: Head, padded: bool) -> Result<Heatmap> {
        // No token of GPT-2's is this long.
        const TOKEN_BYTES: usize = 128;
        check_length(text.len())?;
        let plan = Plan { heads: vec![head], pooling: true, states: None };
        let model = self.resources.model_for(&plan)?;
        let spaced = single_spaced(text);
        let start = &spaced[..spaced.floor_char_boundary(TOKEN_BYTES * MAX_HEATMAP_TOKENS)];
        let shown = if padded { format!(". {start}") } else { start.to_owned() };
        let mut tokens = model.tokenize(shown.trim_end())?;
        if tokens.len() > MAX_HEATMAP_TOKENS {
            log::warn!("the heatmap shows the text's first {MAX_HEATMAP_TOKENS} tokens");
            tokens.truncate(MAX_HEATMAP_TOKENS);
        }

        let labels = tokens.iter().map(|token| token.span.of(&shown).to_owned()).collect();
        let mut heatmap = Heatmap { head, tokens: labels, padded, weights: Default::default() };
        if !tokens.is_empty() {
            let ids: Vec<u32> = tokens.iter().map(|token| token.id).collect();
            let each: Vec<_> = (0..ids.len()).map(|token| token..token + 1).collect();
            heatmap.weights = self.resources.pool.install(|| -> Result<_, ModelError> {
                let mut reader = model.reader(&plan)?;
                reader.read(&[Piece { tokens: &ids, restart: true }])?;
                Ok(reader.pool(0, &each, &each)?.into_shape_with_order((ids.len(), ids.len()))?)
            })?;
        }
        Ok(heatmap)
    }
}
