//! A conversation gives the same map live, as a file, and resumed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mindtrack::attention::{ModelError, Plan, Reader, Shape, Token};
use mindtrack::{Attention, Gpt2, Keep, Movement, Precision, Preset, Turn};

use crate::{PRESETS, assert_same_map, assert_same_mentions, builder, engine, gpt2, opening};

/// Enough of the meeting to restart either preset's window.
fn meeting() -> Vec<Turn> {
    opening("meeting.vtt", 5500)
}

#[test]
fn live_equals_the_file_and_a_resumed_conversation() {
    let turns = meeting();
    for preset in PRESETS {
        let engine = builder(preset).build().unwrap();
        let mut live = engine.tracker();
        let (before, after) = turns.split_at(turns.len() / 2);
        let mut updates: Vec<_> =
            before.iter().map(|turn| live.push(turn.clone()).unwrap()).collect();
        let saved = serde_json::to_string(&Vec::from_iter(live.turns())).unwrap();
        updates.extend(after.iter().map(|turn| live.push(turn.clone()).unwrap()));
        assert_same_map(&live.map(), &engine.map(turns.clone()).unwrap());

        let mut resumed = builder(preset).threads(3).build().unwrap().tracker();
        let mut replayed =
            resumed.extend(serde_json::from_str::<Vec<Turn>>(&saved).unwrap()).unwrap();
        replayed.extend(resumed.extend(after.to_vec()).unwrap());
        assert_same_map(&resumed.map(), &live.map());
        assert_eq!(replayed.len(), turns.len());
        for (replayed, live) in replayed.iter().zip(&updates) {
            assert_eq!(
                (replayed.turn, &replayed.path, replayed.movement),
                (live.turn, &live.path, live.movement)
            );
            assert_eq!(
                (&replayed.speaker, replayed.seconds),
                (&turns[live.turn].speaker, turns[live.turn].seconds)
            );
        }
    }
}

#[test]
fn later_text_never_changes_an_earlier_mention() {
    let turns = opening("article.md", 1200);
    for preset in PRESETS {
        let engine = builder(preset).per_sentence(Keep::All).build().unwrap();
        let whole = engine.map(turns.clone()).unwrap();
        // One cut is within a turn.
        let first_sentence = Turn::written(whole.sentence_text(1));
        for start in [vec![turns[0].clone(), first_sentence], turns[..3].to_vec()] {
            let early = engine.map(start).unwrap();
            assert!(early.mentions.len() > 3);
            assert_same_mentions(&early.mentions, &whole.mentions[..early.mentions.len()]);
        }
    }
}

#[test]
fn a_subject_that_returns_far_outside_the_window_joins_its_old_node() {
    for preset in PRESETS {
        let mut tracker = builder(preset).per_sentence(Keep::Top(1)).build().unwrap().tracker();
        let first = tracker.push(Turn::spoken("Ana", "The zeppelin is late.")).unwrap();
        assert_eq!(first.movement, Some(Movement::New));
        tracker.extend(meeting()).unwrap();
        let update =
            tracker.push(Turn::spoken("Raj", "Anyway, the zeppelin is still late.")).unwrap();
        assert_eq!(update.detail.or(update.topic), first.topic, "{preset}");
    }
}

#[test]
fn an_update_gives_the_chain_of_sources_and_the_new_mentions() {
    let mut tracker = engine(Preset::Tuned).tracker();
    assert_eq!(tracker.map().validate(), Ok(()));
    tracker.push(Turn::spoken("Ana", "The launch depends on the battery.")).unwrap();
    let update = tracker.push(Turn::spoken("Raj", "The battery overheats.").at(4.5)).unwrap();
    let path = update.path.iter().map(|step| (&*step.label, step.relation.as_deref()));
    let whole = [("battery", Some("depends on")), ("launch", None)];
    assert!(!update.path.is_empty() && whole.ends_with(&Vec::from_iter(path)), "{:?}", update.path);
    assert_eq!(
        (update.turn, update.speaker.as_deref(), update.seconds),
        (1, Some("Raj"), Some(4.5))
    );
    let mentions = update.mentions.iter().map(|mention| {
        (mention.span.of("The launch depends on the battery.\nThe battery"), mention.node)
    });
    assert_eq!(Vec::from_iter(mentions), [("battery", tracker.map().find("battery"))]);
}

/// GPT-2, which fails once when it is told to.
struct Flaky(Arc<Gpt2>, AtomicBool);

impl Attention for Flaky {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn tokenize(&self, text: &str) -> Result<Vec<Token>, ModelError> {
        if self.1.swap(false, Ordering::Relaxed) {
            Err("out of memory".into())
        } else {
            self.0.tokenize(text)
        }
    }

    fn reader(&self, plan: &Plan) -> Result<Box<dyn Reader>, ModelError> {
        self.0.reader(plan)
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }
}

#[test]
fn a_turn_that_failed_is_not_kept_so_a_retry_adds_it_once() {
    let model = Arc::new(Flaky(gpt2(Precision::Auto), false.into()));
    let mut tracker = builder(Preset::Tuned).attention(model.clone()).build().unwrap().tracker();
    let turns = ["The pump failed.", "The valve leaks."].map(Turn::written);
    tracker.push(turns[0].clone()).unwrap();
    model.1.store(true, Ordering::Relaxed);
    assert!(tracker.push(turns[1].clone()).is_err());
    assert_eq!(tracker.push(turns[1].clone()).unwrap().turn, 1);
    assert_same_map(&tracker.map(), &engine(Preset::Tuned).map(turns.to_vec()).unwrap());
}
