//! A summary: the few best points of a map, each under its topic.
//!
//! `cargo run --example summary [FILE]`

use mindtrack::MindTrack;

const POINTS: usize = 6;

fn main() -> anyhow::Result<()> {
    let map = MindTrack::new()?.map(mindtrack_examples::document()?)?;

    let mut best: Vec<_> = map.points.iter().collect();
    best.sort_by(|a, b| b.score.total_cmp(&a.score));
    best.truncate(POINTS);
    best.sort_by_key(|point| point.sentence);

    for point in best {
        println!("- {}: {}", map.nodes[point.node].label, point.text(&map.text));
    }
    Ok(())
}
