//! Runs the programs that read the formats. One that is missing fails the test.

use std::path::Path;
use std::process::Command;

/// Runs `tests/consumers/<script>` on a folder of these files. The script makes the assertions.
pub fn node(script: &str, files: &[(&str, String)]) {
    node_with("chromium", script, files);
}

/// Likewise, with the browser that the script is to drive.
pub fn node_with(browser: &str, script: &str, files: &[(&str, String)]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(root.join("node_modules").is_dir(), "run `npm ci` in {}", root.display());
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let mut node = Command::new("node");
    node.arg(root.join("tests/consumers").join(script)).arg(folder.path()).arg(browser);
    run(&mut node, "install Node.js 20 or later");
}

/// The SVG that Graphviz draws from `source`, without a warning.
pub fn graphviz(source: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, source).unwrap();
    let remedy = "install Graphviz (`apt install graphviz` or `brew install graphviz`)";
    let (svg, warnings) = run(Command::new("dot").arg("-Tsvg").arg(file.path()), remedy);
    assert!(!warnings.contains("Warning") && !warnings.contains("Error"), "{warnings}");
    svg
}

fn run(command: &mut Command, remedy: &str) -> (String, String) {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}; {remedy}"));
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed:\n{out}\n{err}");
    (out, err)
}

pub fn xml(source: &str) -> roxmltree::Document<'_> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..<_>::default() };
    roxmltree::Document::parse_with_options(source, options).unwrap()
}

/// The content of every `<text>` of an SVG, run together without blanks, as lines may wrap anywhere.
pub fn drawn_text(svg: &str) -> String {
    let svg = xml(svg);
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    squeezed(&texts.filter_map(|node| node.text()).collect::<String>())
}

pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}
