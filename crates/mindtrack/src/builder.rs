use std::path::PathBuf;
use std::sync::Arc;

use mindtrack_core::{Attention, Head, Tagger, Vocabulary};

use crate::{
    Clustering, Files, FirstToken, Grammar, Grouping, Keep, MindTrack, Preset, Representative,
    Result, Senses,
};

/// The settings of a [`MindTrack`]. Each has a default, which its method names.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(crate) preset: Preset,
    pub(crate) files: Files,
    #[cfg_attr(not(feature = "gpt2"), expect(dead_code))]
    pub(crate) checkpoint: Option<PathBuf>,
    #[cfg(feature = "gpt2")]
    pub(crate) backend: crate::Backend,
    #[cfg(feature = "gpt2")]
    pub(crate) device: crate::Device,
    #[cfg(feature = "gpt2")]
    pub(crate) precision: crate::Precision,
    #[cfg(feature = "tuned")]
    pub(crate) weights: Option<Arc<mindtrack_tuned::Weights>>,
    pub(crate) threads: usize,
    pub(crate) is_lazy: bool,
    pub(crate) attention: Option<Arc<dyn Attention>>,
    pub(crate) tagger: Option<Arc<dyn Tagger>>,
    pub(crate) candidates: Option<Grammar>,
    pub(crate) relations: Option<Grammar>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) per_sentence: Keep,
    pub(crate) grouping: Grouping,
    pub(crate) is_diverse: bool,
    pub(crate) clustering: Clustering,
    pub(crate) senses: Senses,
    pub(crate) representative: Representative,
    pub(crate) first_token: Option<FirstToken>,
    pub(crate) keyphrase_head: Option<Head>,
    pub(crate) source_head: Option<Head>,
    pub(crate) relation_head: Option<Head>,
}

/// What is run, and where.
impl Builder {
    /// How keyphrases and links are read from the model; [`Preset::default`] unless set.
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    /// Where model files are found, and whether they may be downloaded. By default they come from
    /// the user's cache, else from their makers.
    pub fn files(self, files: Files) -> Self {
        Self { files, ..self }
    }

    /// A folder that holds another checkpoint of the GPT-2 family, for the paper preset.
    pub fn checkpoint(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(folder.into()), ..self }
    }

    /// Which implementation of GPT-2 runs: by default the faster for the device and precision.
    #[cfg(feature = "gpt2")]
    pub fn backend(self, backend: crate::Backend) -> Self {
        Self { backend, ..self }
    }

    /// Where GPT-2 runs: by default on the CPU, or with the feature `libtorch` on a GPU if there
    /// is one.
    #[cfg(feature = "gpt2")]
    pub fn device(self, device: crate::Device) -> Self {
        Self { device, ..self }
    }

    /// The numbers that GPT-2 multiplies: by default the fastest that the device has.
    #[cfg(feature = "gpt2")]
    pub fn precision(self, precision: crate::Precision) -> Self {
        Self { precision, ..self }
    }

    /// Weights for the tuned preset that you fitted yourself, in place of the built-in ones.
    #[cfg(feature = "tuned")]
    pub fn weights(self, weights: mindtrack_tuned::Weights) -> Self {
        Self { weights: Some(Arc::new(weights)), ..self }
    }

    /// How many worker threads the engine owns; by default, or for 0, one a core. The program's
    /// own thread pools are left alone.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Puts off loading the attention model until a call needs it, which
    /// [`topics`](MindTrack::topics) does not. By default [`build`](Self::build) loads it.
    pub fn lazy(self, is_lazy: bool) -> Self {
        Self { is_lazy, ..self }
    }

    /// Attention from a model of your own, or from a `Gpt2` that several engines share.
    pub fn attention(self, model: Arc<dyn Attention>) -> Self {
        Self { attention: Some(model), ..self }
    }

    /// Loads what maps and keyphrases need. A setting that the preset cannot honour is an error.
    pub fn build(self) -> Result<MindTrack> {
        MindTrack::from_settings(self)
    }
}

/// What counts as a phrase.
impl Builder {
    /// Parts of speech from a tagger of your own, in place of nlprule's or the fitted ones.
    pub fn tagger(self, tagger: Arc<dyn Tagger>) -> Self {
        Self { tagger: Some(tagger), ..self }
    }

    /// What a candidate for keyphrases, mentions and topics looks like.
    pub fn candidates(self, grammar: Grammar) -> Self {
        Self { candidates: Some(grammar), ..self }
    }

    /// What a relation phrase looks like.
    pub fn relations(self, grammar: Grammar) -> Self {
        Self { relations: Some(grammar), ..self }
    }

    /// Stop phrases and terms, in place of any given so far.
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary: Arc::new(vocabulary), ..self }
    }

    /// Leaves these phrases out of keyphrases, topics and nodes. Their parts may stay.
    pub fn stop(mut self, phrases: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let vocabulary = Arc::make_mut(&mut self.vocabulary);
        phrases.into_iter().for_each(|phrase| vocabulary.stop(phrase.as_ref()));
        self
    }

    /// Keeps `name` and each alias whole, as one keyphrase or node under that name.
    pub fn term<'a>(mut self, name: &'a str, aliases: impl IntoIterator<Item = &'a str>) -> Self {
        Arc::make_mut(&mut self.vocabulary).term(name, aliases);
        self
    }
}

/// What the results hold.
impl Builder {
    /// How many phrases of each sentence a map keeps, besides their sources; three by default.
    pub fn per_sentence(self, per_sentence: Keep) -> Self {
        Self { per_sentence, ..self }
    }

    /// Which phrases become one node of a map; by default [`Grouping::Text`].
    pub fn grouping(self, grouping: Grouping) -> Self {
        Self { grouping, ..self }
    }

    /// Whether keyphrases are one to a topic, by the [`clustering`](Self::clustering), and share no
    /// word; not by default.
    pub fn diverse(self, is_diverse: bool) -> Self {
        Self { is_diverse, ..self }
    }

    /// What puts two phrases in one topic; by default [`Clustering::Form`], which measures best.
    pub fn clustering(self, clustering: Clustering) -> Self {
        Self { clustering, ..self }
    }

    /// Which senses of a word WordNet clustering follows; by default all, as in the paper.
    pub fn senses(self, senses: Senses) -> Self {
        Self { senses, ..self }
    }

    /// Which phrase stands for a topic; by default the first.
    pub fn representative(self, representative: Representative) -> Self {
        Self { representative, ..self }
    }
}

/// The options of [`Preset::Paper`].
impl Builder {
    /// How document keyphrases treat the first token; by default with the paper's pad.
    pub fn first_token(self, first_token: FirstToken) -> Self {
        Self { first_token: Some(first_token), ..self }
    }

    /// The head that scores keyphrases; by default layer 11, head 1.
    pub fn keyphrase_head(self, head: Head) -> Self {
        Self { keyphrase_head: Some(head), ..self }
    }

    /// The head that chooses sources; by default layer 11, head 10.
    pub fn source_head(self, head: Head) -> Self {
        Self { source_head: Some(head), ..self }
    }

    /// The head that chooses relations; by default layer 11, head 1.
    pub fn relation_head(self, head: Head) -> Self {
        Self { relation_head: Some(head), ..self }
    }
}

impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Builder")
            .field("preset", &self.preset)
            .field("files", &self.files)
            .finish_non_exhaustive()
    }
}
