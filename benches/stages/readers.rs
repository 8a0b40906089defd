//! The meeting in each format that transcripts come in, and the article in those of articles.

use std::io::{Cursor, Write};

use criterion::{Criterion, Throughput};
use mindtrack::Turn;
use mindtrack_benches::{ARTICLE, ARTICLE_FILE, MEETING, MEETING_FILE};
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

pub fn read(c: &mut Criterion) {
    let each = |write: fn(&str, f64, &str) -> String| -> Vec<String> {
        let write = |Turn { speaker, seconds, text, .. }| {
            write(&speaker.unwrap_or_default(), seconds.unwrap_or_default(), &text)
        };
        MEETING.to_turns().map(write).collect()
    };
    let typed = each(|name, start, text| format!("[{}] {name}: {text}", clock(start)));
    let srt = each(|name, start, text| {
        format!("{},000 --> {},000\n{name}: {text}", clock(start), clock(start + 1.0))
    });
    let segments = each(|name, start, text| {
        json!({ "start": start, "end": start + 1.0, "speaker": name, "text": text }).to_string()
    });
    let saved = serde_json::to_vec(&MEETING.to_turns().collect::<Vec<_>>()).unwrap();

    let mut group = c.benchmark_group("read");
    for (format, file) in [
        ("plain", ARTICLE.text().replace('\n', "\n\n").into_bytes()),
        ("markdown", ARTICLE_FILE.into()),
        ("webvtt", MEETING_FILE.into()),
        ("srt", srt.join("\n\n").into()),
        ("whisper", format!("{{\"segments\": [{}]}}", segments.join(",")).into()),
        ("saved turns", saved),
        ("typed", typed.join("\n").into()),
        ("word", word_file(&typed)),
    ] {
        group.throughput(Throughput::Bytes(file.len() as u64));
        group.bench_function(format, |b| b.iter(|| mindtrack_benches::read(&file)));
    }
}

fn clock(seconds: f64) -> String {
    let seconds = seconds as u32;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn word_file(paragraphs: &[String]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", SimpleFileOptions::default()).unwrap();
    let body = paragraphs.join("</w:t></w:r></w:p><w:p><w:r><w:t>").replace('&', "&amp;");
    write!(zip, "<w:document><w:p><w:r><w:t>{body}</w:t></w:r></w:p></w:document>").unwrap();
    zip.finish().unwrap().into_inner()
}
