//! Batches, threads and cancellation change nothing about a result.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use mindtrack::{Error, MindTrack, Preset, Result, Turn};

use crate::{PRESETS, assert_same_keyphrases, assert_same_map, builder, engine, opening};

const GERMAN: &str =
    "Der Ausschuss hat gestern lange über den Haushalt beraten und sich nicht geeinigt.";

/// Paragraphs that fill more than one group of a batch, among texts that hold nothing.
fn texts() -> Vec<String> {
    let mut texts: Vec<_> = opening("article.md", 2000).into_iter().map(|turn| turn.text).collect();
    texts.splice(2..2, ["", "?!", "It leaks."].map(String::from));
    texts
}

/// Asserts that a batch gives what single calls do, and an error for the German text alone.
fn assert_batch<T>(
    batch: impl Iterator<Item = Result<T>>,
    texts: &[String],
    check: impl Fn(T, &str),
) {
    let results: Vec<_> = batch.collect();
    assert_eq!(results.len(), texts.len());
    for (result, text) in results.into_iter().zip(texts) {
        match text.as_str() {
            GERMAN => assert!(matches!(result, Err(Error::NotEnglish(_)))),
            text => check(result.unwrap(), text),
        }
    }
}

#[test]
fn a_batch_equals_single_calls_in_order_and_a_bad_document_costs_only_itself() {
    let mut texts = texts();
    texts.insert(texts.len() - 1, GERMAN.into());
    for engine in PRESETS.map(engine) {
        assert_batch(engine.map_batch(&texts), &texts, |found, text| {
            assert_same_map(&found, &engine.map(text).unwrap())
        });
        assert_batch(engine.keyphrases_batch(&texts, 5), &texts, |found, text| {
            assert_same_keyphrases(&found, &engine.keyphrases(text, 5).unwrap())
        });
        assert_batch(engine.topics_batch(&texts, 5), &texts, |found, text| {
            assert_eq!(found, engine.topics(text, 5).unwrap())
        });
        assert_eq!(engine.map_batch([""; 0]).count(), 0);
    }
}

#[test]
fn one_engine_serves_many_threads_with_the_same_results() {
    let texts = &texts()[..6];
    for preset in PRESETS {
        let wanted: Vec<_> = texts
            .iter()
            .map(|text| {
                (engine(preset).map(text).unwrap(), engine(preset).keyphrases(text, 5).unwrap())
            })
            .collect();
        // The threads also race to load what a lazy engine needs.
        let engine = builder(preset).threads(2).lazy(true).build().unwrap();
        std::thread::scope(|scope| {
            for (text, (map, keyphrases)) in texts.iter().zip(&wanted) {
                scope.spawn(|| assert_same_map(&engine.map(&*text).unwrap(), map));
                scope.spawn(|| {
                    assert_same_keyphrases(
                        &engine.keyphrases_batch([&*text], 5).next().unwrap().unwrap(),
                        keyphrases,
                    )
                });
                let (mut tracker, turns) = (engine.tracker(), mindtrack::Document::from_text(text));
                scope.spawn(move || {
                    tracker.extend(turns.to_turns()).unwrap();
                    assert_same_map(&tracker.map(), map);
                });
            }
        });
    }
}

#[test]
fn progress_rises_to_the_whole_text() {
    let text = "The pump failed. The valve leaked. Nobody came.";
    for engine in PRESETS.map(engine) {
        let calls: [fn(&MindTrack, &str) -> bool; 2] = [
            |engine, text| engine.map(text).is_ok(),
            |engine, text| engine.keyphrases(text, 3).is_ok(),
        ];
        for call in calls {
            let heard = Arc::new(Mutex::new(Vec::new()));
            let notes = Arc::clone(&heard);
            let watched = engine.watched(move |progress| {
                notes.lock().unwrap().push((progress.done, progress.total));
                ControlFlow::Continue(())
            });
            assert!(call(&watched, text));
            let heard = heard.lock().unwrap();
            assert!(
                heard.is_sorted() && heard.last() == Some(&(text.len(), text.len())),
                "{heard:?}"
            );
        }
    }
}

#[test]
fn a_cancelled_call_ends_and_leaves_the_engine_sound() {
    let text = "The pump failed. The valve leaked.";
    for engine in PRESETS.map(engine) {
        let (before, impatient) =
            (engine.map(text).unwrap(), engine.watched(|_| ControlFlow::Break(())));
        let errors = [
            impatient.map(text).err(),
            impatient.keyphrases(text, 3).err(),
            impatient.topics(text, 3).err(),
            impatient.map_batch([text; 3]).last().unwrap().err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::Cancelled))), "{errors:?}");
        assert_eq!(engine.map(text).unwrap(), before);
    }
}

#[test]
fn a_batch_may_be_dropped_or_used_within_another() {
    let engine = builder(Preset::Tuned).threads(1).build().unwrap();
    let best = engine
        .keyphrases_batch(std::iter::repeat("The pump failed."), 1)
        .map(|found| found.unwrap()[0].text.clone());
    let map = engine.map_batch(best.take(3)).next().unwrap().unwrap();
    assert_eq!(map.text, "pump");
}

#[test]
fn a_batch_gives_way_to_a_tracker() {
    let engine = builder(Preset::Tuned).threads(1).build().unwrap();
    let ((report, reports), answered) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let is_answered = Arc::clone(&answered);
    let watched = engine.watched(move |_| {
        let _ = report.send(());
        match is_answered.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    std::thread::scope(|scope| {
        let long = "The pump failed because the valve leaked. ".repeat(5000);
        let batch = scope.spawn(move || watched.map_batch([long]).next().unwrap());
        reports.recv().unwrap();
        engine.tracker().push(Turn::spoken("Ana", "The battery is late.")).unwrap();
        answered.store(true, Ordering::Relaxed);
        // The batch was cancelled only if it was still running when the tracker had its answer.
        assert!(matches!(batch.join().unwrap(), Err(Error::Cancelled)));
    });
}

#[test]
fn an_endless_batch_lets_another_through() {
    let engine = builder(Preset::Tuned).threads(1).build().unwrap();
    let (done, text) = (AtomicBool::new(false), "The pump failed because the valve leaked.");
    let mut endless = engine.keyphrases_batch(std::iter::repeat(text), 1);
    endless.next().unwrap().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| endless.find(|_| done.load(Ordering::Relaxed)));
        let other = engine.map_batch([text]).next();
        done.store(true, Ordering::Relaxed);
        assert_eq!(other.unwrap().unwrap().text, text);
    });
}
