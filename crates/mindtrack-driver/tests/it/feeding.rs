//! The results are the same however the lines are fed.

use std::sync::Arc;

use mindtrack_core::Head;
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_driver::{Analyst, Driver, Line, Scene, Window, pad_token};
use ndarray::{Array3, Axis, s};
use proptest::prelude::*;

use crate::toy::{Toy, attention, seeded};

const MODEL: Toy = Toy { window: 48 };
const HEAD: Head = Head::new(2, 3);
const TEXT: &str = r"(([a-z]{2,7} ){0,9}Wxyz\. ){1,25}";

/// Reports all that it is shown.
struct Witness;

#[derive(Debug, Clone, PartialEq)]
struct Seen {
    /// The pad, and each sentence's tokens where the scene says that they are.
    window: Vec<u32>,
    sentences: usize,
    readout: Readout,
    /// From the sentence to each position of the window.
    sent: Array3<f32>,
}

impl Analyst for Witness {
    type Notes = Readout;
    type Conclusion = Seen;

    fn plan(&self) -> Plan {
        Plan { heads: vec![HEAD], pooling: true, states: None }
    }

    /// More than the model has, so the model's window is the limit.
    fn window(&self) -> Window {
        Window { tokens: 100, carry: 12 }
    }

    fn note(&self, _: &Line, readout: Readout) -> Readout {
        readout
    }

    fn conclude(&self, scene: &Scene<'_, Readout>) -> Result<Seen, ModelError> {
        let current = scene.current();
        let mut window = vec![pad_token(&MODEL)?; current.extent().end];
        for (_, placed) in scene.sentences() {
            window[placed.extent()].copy_from_slice(placed.line.tokens());
        }
        let each: Vec<_> = (0..window.len()).map(|at| at..at + 1).collect();
        let sent = scene.pool(&[current.extent()], &each)?;
        Ok(Seen {
            window,
            sentences: scene.sentences().count(),
            readout: current.notes.clone(),
            sent,
        })
    }
}

fn feed(lines: &[Line], at_once: usize, lanes: usize) -> Vec<Seen> {
    let (mut driver, mut seen) =
        (Driver::new(Arc::new(MODEL), Witness, lanes).unwrap(), Vec::new());
    for part in lines.chunks(at_once) {
        let fed = driver.feed::<ModelError>(part.to_vec(), |noted, conclusion| {
            assert_eq!(noted.line, lines[seen.len()]);
            seen.push(conclusion);
            Ok(())
        });
        fed.unwrap();
    }
    assert_eq!(seen.len(), lines.len());
    seen
}

#[test]
fn a_full_window_restarts_from_the_last_few_sentences() {
    let lines = MODEL.lines(&"Six big red dog run. ".repeat(14));
    let sentences: Vec<_> = feed(&lines, usize::MAX, 1).iter().map(|seen| seen.sentences).collect();
    assert_eq!(lines[0].tokens().len(), 6);
    assert_eq!(sentences, [1, 2, 3, 4, 5, 6, 7, 3, 4, 5, 6, 7, 3, 4]);
}

#[test]
fn the_sinks_error_ends_the_work_and_the_next_document_is_unharmed() {
    let lines = MODEL.lines(&"Six big red dog run. ".repeat(40));
    let (mut driver, mut calls) = (Driver::new(Arc::new(MODEL), Witness, 2).unwrap(), 0);
    let result = driver.feed::<ModelError>(lines.clone(), |_, _| {
        calls += 1;
        Err("enough".into())
    });
    assert_eq!((result.unwrap_err().to_string(), calls), ("enough".to_owned(), 1));

    let mut wanted = feed(&lines, 1, 1).into_iter();
    let again = driver.feed::<ModelError>(lines, |_, seen| {
        assert_eq!(Some(seen), wanted.next());
        Ok(())
    });
    assert!(again.is_ok() && wanted.len() == 0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_scene_describes_the_window_that_the_model_read(text in TEXT, lanes in 1..4usize) {
        for seen in feed(&MODEL.lines(&text), usize::MAX, lanes) {
            let start = seen.window.len() - seen.readout.global.nrows();
            let sent = attention(HEAD, &seen.window).slice(s![start.., ..]).sum_axis(Axis(0));
            prop_assert!(seen.sent.iter().zip(&sent).all(|(found, plain)| (found - plain).abs() < 1e-5));
            prop_assert!(seen.readout.global.iter().zip(sent.slice(s![start..])).all(|(found, plain)| (found - plain).abs() < 1e-5));
        }
    }

    #[test]
    fn any_feeding_equals_one_sentence_at_a_time(text in TEXT, at_once in 2..30usize, lanes in 1..4usize) {
        let lines = MODEL.lines(&text);
        prop_assert_eq!(feed(&lines, at_once, lanes), feed(&lines, 1, 1));
    }

    #[test]
    fn later_text_changes_nothing(text in TEXT, more in TEXT) {
        let before = feed(&MODEL.lines(&text), usize::MAX, 2);
        prop_assert!(feed(&MODEL.lines(&(text + &more)), usize::MAX, 2).starts_with(&before));
    }

    #[test]
    fn documents_end_to_end_equal_each_alone(texts in prop::collection::vec(TEXT, 1..4), lanes in 1..4usize) {
        let documents: Vec<_> = texts.iter().map(|text| MODEL.lines(text)).collect();
        let alone: Vec<_> = documents.iter().flat_map(|lines| feed(lines, usize::MAX, 1)).collect();
        prop_assert_eq!(feed(&documents.concat(), usize::MAX, lanes), alone);
    }
}
