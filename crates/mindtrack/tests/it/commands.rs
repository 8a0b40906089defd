//! Asks the same of keyphrases, maps and topics, under both presets.

use std::sync::LazyLock;

use mindtrack::Preset::{Paper, Tuned};
use mindtrack::{Builder, Document, Keep, Keyphrase, MindTrack, Preset, Result, TopicMap};

use crate::{PRESETS, builder};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Command {
    Keyphrases(Preset),
    Map(Preset),
    Topics,
}

pub const ALL: [Command; 5] = [
    Command::Keyphrases(Tuned),
    Command::Map(Tuned),
    Command::Topics,
    Command::Map(Paper),
    Command::Keyphrases(Paper),
];

/// An engine for each preset, whose maps keep every candidate.
pub struct Engines([MindTrack; 2]);

pub static DEFAULT: LazyLock<Engines> = LazyLock::new(|| Engines::new(|builder| builder));

impl Engines {
    pub fn new(settings: impl Fn(Builder) -> Builder) -> Self {
        Self(
            PRESETS
                .map(|preset| settings(builder(preset).per_sentence(Keep::All)).build().unwrap()),
        )
    }

    pub fn of(&self, preset: Preset) -> &MindTrack {
        &self.0[usize::from(preset == Paper)]
    }

    /// Every keyphrase, node or member of a topic, once its score and spans are seen to be sound.
    pub fn phrases(
        &self,
        command: Command,
        document: impl Into<Document>,
    ) -> Result<Vec<Keyphrase>> {
        let document = document.into();
        let (text, phrases) = match command {
            Command::Keyphrases(preset) => self
                .of(preset)
                .keyphrases(&document, usize::MAX)
                .map(|found| (found.text, found.keyphrases))?,
            Command::Map(preset) => {
                self.of(preset).map(&document).map(|map| (map.text.clone(), nodes(&map)))?
            }
            Command::Topics => {
                let found = self.of(Paper).topics(&document, usize::MAX)?;
                let members = found.topics.iter().flat_map(|topic| {
                    topic.members.iter().map(|member| {
                        Keyphrase::new(&member.text, topic.score, member.spans.clone())
                    })
                });
                (found.text.clone(), members.collect())
            }
        };
        assert_eq!(text, document.text());
        for phrase in &phrases {
            let is_tuned = matches!(command, Command::Keyphrases(Tuned) | Command::Map(Tuned));
            let is_sound = (0.0..=if is_tuned { 1.0 } else { f32::MAX }).contains(&phrase.score)
                && !phrase.text.is_empty()
                && !phrase.spans.is_empty()
                && phrase.spans.iter().all(|span| !span.of(&text).is_empty());
            assert!(is_sound, "{command:?} gives {phrase:?} for {text:?}");
        }
        Ok(phrases)
    }

    /// Asserts that what each command finds in `text` is right, and shows all that is not.
    #[track_caller]
    pub fn assert(
        &self,
        commands: &[Command],
        text: &str,
        is_right: impl Fn(&[Keyphrase]) -> bool,
    ) {
        let wrong = commands.iter().filter_map(|&command| {
            let found = self.phrases(command, text).unwrap();
            let shown =
                found.iter().map(|phrase| format!("{} ×{}", phrase.text, phrase.spans.len()));
            (!is_right(&found)).then(|| format!("{command:?}: {:?}", Vec::from_iter(shown)))
        });
        let wrong: Vec<_> = wrong.collect();
        assert!(wrong.is_empty(), "{text:?}\n{}", wrong.join("\n"));
    }
}

fn nodes(map: &TopicMap) -> Vec<Keyphrase> {
    assert_eq!(map.validate(), Ok(()));
    let node = |number: usize| {
        let spans = map.mentions_of(number).map(|mention| mention.span).collect();
        Keyphrase::new(&map.nodes[number].label, map.nodes[number].score, spans)
    };
    (1..map.nodes.len()).map(node).collect()
}

/// Whether some phrase holds these characters.
pub fn holds(phrases: &[Keyphrase], part: &str) -> bool {
    phrases.iter().any(|phrase| phrase.text.contains(part))
}

/// How often each phrase with this key occurs.
pub fn counts(phrases: &[Keyphrase], key: &str) -> Vec<usize> {
    phrases.iter().filter(|phrase| phrase.key == key).map(|phrase| phrase.spans.len()).collect()
}
