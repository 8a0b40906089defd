//! The page: one file that holds its style, its script and its data, and may load nothing else.

mod data;
mod timeline;

use base64::prelude::{BASE64_STANDARD, Engine};
use mindtrack_core::{TopicMap, View};
use sha2::{Digest, Sha256};

use crate::escape::xml;
use crate::json_line;
use crate::maps::Outline;
use crate::palette::HUES;

const BODY: &str = include_str!("../../page/body.html");
const STYLES: [&str; 4] = [
    include_str!("../../page/frame.css"),
    include_str!("../../page/map.css"),
    include_str!("../../page/reading.css"),
    include_str!("../../page/print.css"),
];
/// The script's modules, each after those that it imports.
const MODULES: [&str; 18] = [
    include_str!("../../page/dom.js"),
    include_str!("../../page/data.js"),
    include_str!("../../page/address.js"),
    include_str!("../../page/words.js"),
    include_str!("../../page/seeds.js"),
    include_str!("../../page/items.js"),
    include_str!("../../page/layout.js"),
    include_str!("../../page/camera.js"),
    include_str!("../../page/edges.js"),
    include_str!("../../page/boxes.js"),
    include_str!("../../page/map.js"),
    include_str!("../../page/notes.js"),
    include_str!("../../page/choices.js"),
    include_str!("../../page/transcript.js"),
    include_str!("../../page/timeline.js"),
    include_str!("../../page/details.js"),
    include_str!("../../page/search.js"),
    include_str!("../../page/main.js"),
];

pub(crate) fn write(map: &TopicMap, view: &View, outline: &Outline, transcript: bool) -> String {
    let (style, script, title) = (style(), script(), xml(outline.title()));
    let policy = format!(
        "default-src 'none'; script-src '{}'; style-src '{}'; img-src data:; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        hash(&script),
        hash(&style)
    );
    // Without a `<`, nothing in the data can end its element or open a comment.
    let data = json_line(&data::Data::new(map, view, outline, transcript))
        .expect("the page's data has no keys that JSON refuses")
        .replace('<', "\\u003c");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="mindtrack">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{BODY}<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    )
}

fn style() -> String {
    let mut style = joined(STYLES.iter().flat_map(|sheet| sheet.lines()));
    for (index, hue) in HUES.iter().enumerate() {
        put!(style, "[data-hue=\"{index}\"] {{ --hue: {}; }}", hue.strong);
    }
    style
}

/// The modules as one. Their top-level names differ, so they need no imports from each other.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    joined(lines.filter(|line| !line.starts_with("import ")))
}

/// Browsers hash what they parsed, in which every line ends with LF, whatever the checkout had.
fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn hash(source: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(source)))
}
