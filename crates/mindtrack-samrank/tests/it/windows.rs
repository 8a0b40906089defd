//! A document's token scores, against the paper's formulas written plainly.

use mindtrack_core::Vocabulary;
use mindtrack_core::attention::ModelError;
use mindtrack_driver::{Line, pad_token};
use mindtrack_samrank::{FirstToken, SamRank};
use ndarray::{Array2, Axis};
use proptest::prelude::*;

use crate::toy::{Toy, attention, seeded};

const MODEL: Toy = Toy { window: 40 };

/// S = G + P for the tokens of one window.
fn as_in_the_paper(samrank: &SamRank, tokens: &[u32]) -> Vec<f32> {
    let pad =
        Vec::from_iter(pad_token(&MODEL).ok().filter(|_| samrank.first_token == FirstToken::Pad));
    let a = attention(samrank.head, &[&pad, tokens].concat());
    let mut global = a.sum_axis(Axis(0));
    if pad.is_empty() {
        global[0] = 0.0;
    }
    let b = a.dot(&Array2::from_diag(&global));
    let b_normalised = &b / (b.sum_axis(Axis(0)) + 1e-20);
    (global + b_normalised.sum_axis(Axis(1))).to_vec().split_off(pad.len())
}

#[test]
fn a_watcher_hears_of_every_token_and_can_end_the_work() {
    let (lines, heard) = (MODEL.lines(&"Cats see dogs. ".repeat(30)), std::sync::Mutex::new(0));
    let ranked = SamRank::default().keyphrases::<ModelError>(
        &MODEL,
        &lines,
        &Vocabulary::default(),
        |tokens| {
            *heard.lock().unwrap() += tokens;
            Ok(())
        },
    );
    assert_eq!(ranked.unwrap().len(), 2);
    assert_eq!(heard.into_inner().unwrap(), lines.iter().flat_map(Line::tokens).count());

    let ended =
        SamRank::default().keyphrases::<ModelError>(&MODEL, &lines, &Vocabulary::default(), |_| {
            Err("enough".into())
        });
    assert_eq!(ended.unwrap_err().to_string(), "enough");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn equal_windows_give_the_papers_scores(text in r"(Cats ((see|near|red|dogs|fish|pond) ){0,6}bowls\. ){1,12}", is_padded: bool) {
        let first_token = if is_padded { FirstToken::Pad } else { FirstToken::Zero };
        let (samrank, lines, none) = (SamRank { first_token, ..SamRank::default() }, MODEL.lines(&text), Vocabulary::default());
        let tokens: Vec<u32> = lines.iter().flat_map(Line::tokens).copied().collect();
        let fits = |length: &usize| length + usize::from(is_padded) <= MODEL.window;
        let window = (1..=tokens.len()).map(|parts| tokens.len().div_ceil(parts)).find(fits).unwrap();
        let scores: Vec<_> = tokens.chunks(window).flat_map(|tokens| as_in_the_paper(&samrank, tokens)).collect();

        let found = samrank.keyphrases::<ModelError>(&MODEL, &lines, &none, |_| Ok(())).unwrap();
        let plain = samrank.rank(&lines, &scores, window, &none);
        prop_assert_eq!(found.len(), plain.len());
        for (found, plain) in found.iter().zip(&plain) {
            prop_assert_eq!(&found.spans, &plain.spans);
            prop_assert!((found.score - plain.score).abs() < 1e-3, "{found:?} {plain:?}");
        }
    }
}
