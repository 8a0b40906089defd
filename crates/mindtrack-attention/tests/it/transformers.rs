//! Against Hugging Face transformers. `scripts/attention_fixture.py` makes the fixture.

use mindtrack_core::attention::{Attention, Head};
use ndarray::{Array1, Array2, s};
use serde::Deserialize;

use crate::{
    EACH_EXACT, EXACT, assert_close, largest_difference, pieces, plan, read, tokens, whole_map,
};

#[derive(Deserialize)]
struct Fixture {
    text: String,
    tokens: Vec<u32>,
    /// For each head in order, the last rows of its map.
    last_rows: Vec<Vec<f32>>,
    states_layer: usize,
    last_state: Vec<f32>,
}

fn fixture() -> Fixture {
    serde_json::from_str(include_str!("../transformers.json")).unwrap()
}

#[test]
fn the_tokens_are_the_same() {
    assert_eq!(tokens(&fixture().text), fixture().tokens);
}

#[test]
fn every_head_is_within_a_ten_thousandth() {
    for model in &*EACH_EXACT {
        let Fixture { tokens, last_rows, .. } = fixture();
        let (shape, count) = (model.shape(), tokens.len());
        let map = whole_map(model, &plan(shape.heads_through(shape.layers)), &tokens);
        assert_eq!(last_rows.len(), map.dim().2);
        let differences = last_rows.into_iter().enumerate().map(|(head, rows)| {
            let wanted = Array2::from_shape_vec((rows.len() / count, count), rows).unwrap();
            largest_difference(
                &map.slice(s![count - wanted.nrows().., .., head]).to_owned(),
                &wanted,
            )
        });
        let largest = differences.fold(0.0, f32::max);
        println!("the largest difference is {largest:e}");
        assert!(largest < 1e-4, "{largest}");
    }
}

#[test]
fn the_states_are_those_that_enter_the_last_layers_attention() {
    for model in &*EACH_EXACT {
        let Fixture { tokens, states_layer, last_state, .. } = fixture();
        let last = tokens.len() - 1;
        let readouts = read(model, &plan([Head::new(states_layer, 1)]), &pieces(&[tokens]));
        assert_close(&readouts[0].states.row(last).to_owned(), &Array1::from(last_state), 1e-4);
    }
}

#[test]
fn a_token_spans_the_characters_that_it_is_part_of() {
    let text = "A crab 🦀 walks";
    let tokens = EXACT.tokenize(text).unwrap();
    assert!(tokens.iter().all(|token| token.span.fits(text)));
    let words: Vec<_> = tokens.iter().map(|token| token.span.of(text).trim()).collect();
    assert_eq!(words, ["A", "crab", "🦀", "🦀", "🦀", "walks"]);
}

#[test]
fn a_special_token_is_read_as_text() {
    const END_OF_TEXT: u32 = 50256;
    let ids = tokens("Stop at <|endoftext|> here");
    assert!(ids.len() > 4 && !ids.contains(&END_OF_TEXT), "{ids:?}");
}
