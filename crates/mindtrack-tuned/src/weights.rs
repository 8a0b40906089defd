//! The fitted weights, and their file.

use std::sync::{Arc, LazyLock};

use mindtrack_core::Attention;
use ndarray::{Array1, Array2};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::net::{Dense, Net};
use crate::{keyphrases, links, nodes, words};

/// Why fitted weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model is not the one that they were fitted to.
    #[error(
        "the tuned preset's weights were fitted to another checkpoint (the built-in ones to \
         openai-community/gpt2); use the paper preset with this model"
    )]
    OtherCheckpoint,
    /// Their file is not in the safetensors format, or lacks a table.
    #[error("the tuned weights cannot be read; fit them again with mindtrack-lab")]
    File(#[from] SafeTensorError),
    /// A table does not match this release's features.
    #[error("the tuned weights' table `{0}` has the wrong size; fit them again with mindtrack-lab")]
    Size(String),
}

/// Everything that was fitted to one checkpoint.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    /// That checkpoint's [fingerprint](Attention::fingerprint).
    pub fingerprint: u64,
    /// Shrinks a hidden state.
    pub projection: Dense,
    /// Classifies a word.
    pub words: Net,
    /// Scores an earlier mention as the same thing.
    pub same_as: Net,
    /// Scores an earlier mention as the source.
    pub source: Net,
    /// Scores an earlier phrase as the relation.
    pub relation: Net,
    /// Scores one occurrence of a keyphrase candidate.
    pub occurrence: Net,
    /// Scores a keyphrase candidate in its whole text.
    pub phrase: Net,
    /// Scores a node.
    pub node: Net,
}

impl Weights {
    /// The weights that come with this crate, for `openai-community/gpt2`.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let file = include_bytes!("../weights/gpt2.safetensors");
            Arc::new(Weights::from_bytes(file).expect("a test reads the embedded weights"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// Fails unless these weights were fitted to `model`.
    pub fn check(&self, model: &dyn Attention) -> Result<(), Error> {
        if model.fingerprint() == self.fingerprint { Ok(()) } else { Err(Error::OtherCheckpoint) }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let file = SafeTensors::deserialize(file)?;
        let fingerprint = file.tensor("fingerprint")?.data().try_into();
        let net = |name: &str, inputs: usize, outputs: usize| -> Result<Net, Error> {
            let hidden = read_dense(&file, &format!("{name}.hidden"), inputs, None)?;
            let output =
                read_dense(&file, &format!("{name}.output"), hidden.bias.len(), Some(outputs))?;
            Ok(Net { hidden, output })
        };
        Ok(Self {
            fingerprint: u64::from_le_bytes(
                fingerprint.map_err(|_| Error::Size("fingerprint".into()))?,
            ),
            projection: read_dense(&file, "projection", words::STATE, Some(words::PROJECTED))?,
            words: net("words", words::FEATURES, words::OUTPUTS)?,
            same_as: net("same_as", links::SAME_AS_FEATURES, 1)?,
            source: net("source", links::SOURCE_FEATURES, 1)?,
            relation: net("relation", links::RELATION_FEATURES, 1)?,
            occurrence: net("occurrence", keyphrases::OCCURRENCE_FEATURES, 1)?,
            phrase: net("phrase", keyphrases::PHRASE_FEATURES, 1)?,
            node: net("node", nodes::FEATURES, 1)?,
        })
    }

    /// A safetensors file, with a byte for each weight.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let nets = [
            ("words", &self.words),
            ("same_as", &self.same_as),
            ("source", &self.source),
            ("relation", &self.relation),
            ("occurrence", &self.occurrence),
            ("phrase", &self.phrase),
            ("node", &self.node),
        ];
        let layers = nets.into_iter().flat_map(|(name, net)| {
            [(format!("{name}.hidden"), &net.hidden), (format!("{name}.output"), &net.output)]
        });
        let floats = |numbers: &Array1<f32>| {
            numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>()
        };

        let mut tables = vec![(
            "fingerprint".to_owned(),
            Dtype::U64,
            vec![1],
            self.fingerprint.to_le_bytes().to_vec(),
        )];
        for (name, dense) in layers.chain([("projection".to_owned(), &self.projection)]) {
            let (bytes, scales) = dense.to_bytes();
            let data = bytes.iter().map(|byte| byte.cast_unsigned()).collect();
            tables.push((format!("{name}.weights"), Dtype::I8, bytes.shape().to_vec(), data));
            tables.push((
                format!("{name}.scales"),
                Dtype::F32,
                vec![scales.len()],
                floats(&scales),
            ));
            tables.push((
                format!("{name}.bias"),
                Dtype::F32,
                vec![dense.bias.len()],
                floats(&dense.bias),
            ));
        }
        let views = tables.iter().map(|(name, kind, shape, data)| {
            Ok((name, TensorView::new(*kind, shape.clone(), data)?))
        });
        Ok(safetensors::serialize(views.collect::<Result<Vec<_>, Error>>()?, None)?)
    }
}

fn read_dense(
    file: &SafeTensors<'_>,
    name: &str,
    inputs: usize,
    outputs: Option<usize>,
) -> Result<Dense, Error> {
    let data = |part: &str| file.tensor(&format!("{name}.{part}")).map(|table| table.data());
    let floats = |part: &str| {
        data(part).map(|data| {
            data.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect::<Array1<f32>>()
        })
    };
    let (scales, bias) = (floats("scales")?, floats("bias")?);
    let bytes = data("weights")?.iter().map(|byte| byte.cast_signed()).collect();
    let bytes = Array2::from_shape_vec((inputs, bias.len()), bytes).ok();
    let fits = scales.len() == inputs && outputs.is_none_or(|outputs| outputs == bias.len());
    let bytes = bytes.filter(|_| fits).ok_or_else(|| Error::Size(name.to_owned()))?;
    Ok(Dense::from_bytes(&bytes, &scales, bias))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_weights_are_small_and_survive_a_round_trip() {
        let file = Weights::embedded().to_bytes().unwrap();
        assert!(file.len() < 185_000, "{}", file.len());
        let again = Weights::from_bytes(&file).unwrap();
        let error = &again.source.hidden.weights - &Weights::embedded().source.hidden.weights;
        assert!(error.iter().all(|error| error.abs() < 1e-5));
    }

    #[test]
    fn a_damaged_file_is_an_error() {
        assert!(matches!(Weights::from_bytes(b"nonsense"), Err(Error::File(_))));
        let mut weights = Weights::clone(&Weights::embedded());
        weights.source = weights.node.clone();
        assert!(matches!(Weights::from_bytes(&weights.to_bytes().unwrap()), Err(Error::Size(_))));
    }
}
