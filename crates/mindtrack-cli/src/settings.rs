//! From arguments to the settings of an engine.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use mindtrack::samrank::SamRank;
use mindtrack::tree::PaperLinker;
use mindtrack::{Builder, Drawing, Files, Head, Keep, MindTrack, Style, Vocabulary};

use crate::args::{Clusters, Common, KeyphraseHead, MapOptions, Senses};
use crate::{WrongCall, input, messages};

/// Applies a setting if it was given.
pub fn maybe<S, T>(settings: S, value: Option<T>, set: impl FnOnce(S, T) -> S) -> S {
    match value {
        Some(value) => set(settings, value),
        None => settings,
    }
}

pub fn build(builder: Builder) -> Result<MindTrack> {
    builder.build().map_err(|error| match error {
        mindtrack::Error::PaperOnly(what) => {
            anyhow!(WrongCall(format!("choosing {what} needs --preset paper")))
        }
        error => error.into(),
    })
}

impl Common {
    pub fn files(&self) -> Files {
        let files = Files::default().offline(self.offline).on_progress(messages::download_bar());
        maybe(files, self.models.as_ref(), Files::folder)
    }

    pub fn builder(&self) -> Result<Builder> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.read_stop_list(
            &self.stop.as_deref().map(input::text).transpose()?.unwrap_or_default(),
        );
        vocabulary
            .read_terms(&self.terms.as_deref().map(input::text).transpose()?.unwrap_or_default());
        let builder = MindTrack::builder()
            .preset(self.preset)
            .precision(self.precision)
            .backend(self.backend)
            .device(self.device)
            .threads(self.threads.map_or(0, usize::from))
            .files(self.files())
            .vocabulary(vocabulary);
        let builder = maybe(builder, self.checkpoint.as_ref(), Builder::checkpoint);
        Ok(maybe(builder, self.candidates.clone(), Builder::candidates))
    }

    /// `inputs`, and the other files that the call reads.
    pub fn all_inputs(&self, inputs: &[PathBuf]) -> Vec<PathBuf> {
        inputs.iter().chain(&self.stop).chain(&self.terms).cloned().collect()
    }
}

/// None unless a layer or a head was chosen. The other is then the paper's.
fn head(layer: Option<usize>, head: Option<usize>, paper: Head) -> Option<Head> {
    layer.or(head).map(|_| Head::new(layer.unwrap_or(paper.layer), head.unwrap_or(paper.head)))
}

impl KeyphraseHead {
    pub fn apply(&self, builder: Builder) -> Builder {
        maybe(
            builder,
            head(self.layer, self.head, SamRank::default().head),
            Builder::keyphrase_head,
        )
    }
}

impl Clusters {
    pub fn apply(&self, builder: Builder) -> Builder {
        builder.clustering(self.clustering).senses(match self.senses {
            Senses::All => mindtrack::Senses::All,
            Senses::Context => mindtrack::Senses::InContext,
        })
    }
}

impl MapOptions {
    pub fn apply(&self, builder: Builder) -> Builder {
        let paper = PaperLinker::default();
        let builder = self.head.apply(builder).per_sentence(self.per_sentence).grouping(self.group);
        let builder = maybe(builder, self.relations.clone(), Builder::relations);
        let builder = maybe(
            builder,
            head(self.source_layer, self.source_head, paper.source_head),
            Builder::source_head,
        );
        maybe(
            builder,
            head(self.relation_layer, self.relation_head, paper.relation_head),
            Builder::relation_head,
        )
    }

    /// Only standard output has a width and colours.
    pub fn drawing(&self, is_to_stdout: bool) -> Drawing {
        let stdout = std::io::stdout();
        let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let width = columns
            .or_else(|| terminal_size::terminal_size_of(&stdout).map(|(width, _)| width.0.into()));
        Drawing {
            max_nodes: match self.max_nodes {
                Keep::Top(most) => Some(most),
                Keep::All => None,
            },
            style: Style {
                width: width.filter(|_| is_to_stdout),
                color: is_to_stdout
                    && anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
                transcript: !self.no_transcript,
            },
        }
    }
}
