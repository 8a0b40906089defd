//! Your own word classes, and your own idea of a candidate phrase.

use std::sync::Arc;

use mindtrack::chunk::RuleTagger;
use mindtrack::{Files, Grammar, MindTrack, Sentence, Tag, Tagger};

const TEXT: &str = "The rebase dropped a commit from the release branch. A squash hid the cause of \
    the regression, so the bisect took an hour. The revert fixed the build.";

/// A general tagger, corrected where a trade has made nouns of verbs.
struct Jargon(RuleTagger);

impl Tagger for Jargon {
    fn tag(&self, text: &str, sentence: &mut Sentence) {
        self.0.tag(text, sentence);
        for word in &mut sentence.words {
            if ["bisect", "commit", "rebase", "revert", "squash"].contains(&word.span.of(text)) {
                word.tag = Tag::Noun;
            }
        }
    }
}

fn main() -> anyhow::Result<()> {
    let plain = MindTrack::builder();
    let jargon = Jargon(RuleTagger::load(Files::default().nlprule()?)?);
    let with_of = Grammar::new("<ADJ>*<NOUN>+ (<ADP><DET>?<NOUN>+)?")?;

    for (name, builder) in [
        ("as it comes", plain.clone()),
        ("your tags", plain.clone().tagger(Arc::new(jargon))),
        ("your candidates", plain.candidates(with_of)),
    ] {
        let phrases = builder.build()?.keyphrases(TEXT, 10)?;
        let phrases: Vec<_> = phrases.into_iter().map(|phrase| phrase.text).collect();
        println!("{name:>15}: {}", phrases.join(", "));
    }
    Ok(())
}
