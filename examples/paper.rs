//! The four texts of the MindTrack paper, mapped by the paper's method and by the tuned one.

use std::sync::Arc;

use mindtrack::{Device, Files, Format, Gpt2, Head, MindTrack, Precision, Preset, draw};

const ALICE: &str = "Alice is eating a burger. This girl loves to play in the garden.";
const CAT_AND_DOG: &str = "The cat eats fish. The dog eats meat.";
const TOM: &str = "Tom cut a plank. He drilled a hole. He added a screw. He painted the wood. He moved the shelf.";
const BOY: &str = "A boy walked through the park. Leaves covered a narrow path. A wallet lay near \
    a bench. The boy picked up the wallet. A card showed a name and number. The boy ran to a guard \
    booth.";

fn main() -> anyhow::Result<()> {
    // The three engines share one model, which runs in the paper's precision.
    let gpt2 = Gpt2::load(Files::default().gpt2()?, Device::Auto, Precision::F32)?;
    let shared = MindTrack::builder().attention(Arc::new(gpt2));
    let paper = shared.clone().preset(Preset::Paper);
    let head_10 = ("paper, head 10", paper.clone().build()?);
    let head_12 = ("paper, head 12", paper.source_head(Head::new(11, 12)).build()?);
    let tuned = ("tuned", shared.build()?);

    for (text, engines) in [
        (ALICE, &[&head_10, &tuned][..]),
        (CAT_AND_DOG, &[&head_10, &tuned]),
        (TOM, &[&head_10, &head_12, &tuned]),
        (BOY, &[&head_10, &tuned]),
    ] {
        println!("{text}\n");
        for (name, engine) in engines {
            println!("[{name}]\n{}", draw(&engine.map(text)?, Format::Tree));
        }
    }
    Ok(())
}
