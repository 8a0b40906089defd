//! Follows a conversation turn by turn, saves it halfway, and resumes it as another process would.

use mindtrack::{Format, MindTrack, Tracker, Turn, draw};

const BEFORE_THE_BREAK: &[(&str, &str)] = &[
    ("Ana", "The launch depends on the battery."),
    ("Raj", "The battery failed in the cold room."),
    ("Ana", "Okay."),
    ("Mei", "The packaging needs a new label."),
];
const AFTER_THE_BREAK: &[(&str, &str)] = &[
    ("Raj", "The label comes from a printer in Leeds."),
    ("Ana", "The battery still worries me."),
];

fn main() -> anyhow::Result<()> {
    let engine = MindTrack::new()?;

    let mut meeting = engine.tracker();
    follow(&mut meeting, BEFORE_THE_BREAK)?;
    let saved = serde_json::to_string(&meeting.turns().collect::<Vec<_>>())?;
    println!("(saved in {} bytes, and resumed)", saved.len());

    let mut resumed = engine.tracker();
    resumed.extend(serde_json::from_str::<Vec<Turn>>(&saved)?)?;
    follow(&mut resumed, AFTER_THE_BREAK)?;

    print!("\n{}", draw(&resumed.map(), Format::Tree));
    Ok(())
}

fn follow(meeting: &mut Tracker, turns: &[(&str, &str)]) -> mindtrack::Result<()> {
    for &(speaker, text) in turns {
        let update = meeting.push(Turn::spoken(speaker, text))?;
        let labels: Vec<_> =
            update.topic.into_iter().chain(update.detail).map(|node| node.label).collect();
        println!("{speaker}: {text:42} {}", labels.join(" › "));
    }
    Ok(())
}
