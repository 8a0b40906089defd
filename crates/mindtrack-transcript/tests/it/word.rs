use std::io::{Cursor, Write};

use mindtrack_transcript::{Error, FileKind};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{shown, turns_of};

fn archive(name: &str, content: &str) -> Vec<u8> {
    archive_of(&[(name, content)])
}

fn archive_of(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn docx(body: &str) -> Vec<u8> {
    archive(
        "word/document.xml",
        &format!("<?xml version=\"1.0\"?><w:document><w:body>{body}</w:body></w:document>"),
    )
}

pub fn paragraphs(texts: &[&str]) -> String {
    let run = |text: &str| {
        format!(
            "<w:p><w:r><w:t>{}</w:t></w:r></w:p>",
            text.replace('>', "&gt;").replace('\n', "</w:t><w:br/><w:t>")
        )
    };
    texts.iter().copied().map(run).collect()
}

/// Overwrites the unpacked size that the archive's directory claims for its one file.
fn claiming(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn both_exports_of_teams() {
    let expected = [
        "Souza, Ana@3| The battery is late. It ships in May.",
        "Raj@9| Pity.",
        "Souza, Ana@11| Yes.",
    ];
    let new = paragraphs(&[
        "Wren sync-20240503_100000-Meeting Recording",
        "May 3, 2024, 10:00AM",
        "15m 3s",
        "\nSouza, Ana started transcription",
        "\nSouza, Ana   0:03\nThe battery is late.\nIt ships in May.",
        "\nRaj   0:09\nPity.",
        "\nSouza, Ana   0:11\nYes.",
        "\nSouza, Ana stopped transcription",
    ]);
    let avatar = "<w:drawing><wp:posOffset>576072</wp:posOffset></w:drawing>";
    assert_eq!(shown(docx(&new.replace("<w:r>", &format!("<w:r>{avatar}"))), ""), expected);
    let old = paragraphs(&[
        "0:0:3.0 --> 0:0:9.0\nSouza, Ana\nThe battery is late. It ships in May.",
        "0:0:9.0 --> 0:0:10.0\nRaj\nPity.",
        "0:0:11.0 --> 0:0:12.0\nSouza, Ana\nYes.",
    ]);
    assert_eq!(shown(docx(&old), "a.DOCX"), expected);
}

#[test]
fn an_article_keeps_its_headings_and_loses_its_deletions() {
    let body = r#"<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:r><w:t>R&amp;D</w:t></w:r></w:p><w:p/>
        <w:p><w:r><w:t>Self</w:t><w:noBreakHyphen/><w:t xml:space="preserve">test </w:t></w:r>
        <w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:moveFrom><w:r><w:t>once </w:t></w:r></w:moveFrom>
        <w:r><w:instrText>PAGE</w:instrText><w:t>wor</w:t></w:r><w:r><w:t>ks&#46;</w:t></w:r></w:p>"#;
    assert_eq!(shown(docx(body), ""), ["## R&D", "Self-test works."]);
}

#[test]
fn other_and_damaged_archives_are_refused() {
    let error = turns_of(archive("notes.txt", "Hello."), "a.docx").unwrap_err();
    assert!(matches!(error, Error::Unsupported(FileKind::Archive("zip"))), "{error}");
    let whole = docx(&paragraphs(&["Hello."]));
    for bytes in
        [&whole[..whole.len() / 2], &docx("<w:p>"), &archive("word/document.xml", "<w:document>")]
    {
        assert!(matches!(turns_of(bytes, ""), Err(Error::Word(_))));
    }
}

#[test]
fn a_zip_bomb_is_refused_whether_or_not_it_admits_its_size() {
    let bomb = docx(&paragraphs(&[&"a".repeat(1 << 20)]));
    assert!(matches!(turns_of(claiming(bomb.clone(), 1 << 30), ""), Err(Error::TooLarge { .. })));
    assert!(matches!(turns_of(claiming(bomb, 100), ""), Err(Error::Word(_))));
}

#[test]
fn headings_are_known_by_the_names_of_their_styles() {
    let styles = r#"<w:styles><w:style w:styleId="Titre"><w:name w:val="Title"/></w:style>
        <w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
        <w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="Titre1"/></w:style>
        <w:style w:styleId="Deep"><w:name w:val="Deep"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style></w:styles>"#;
    let styled = |id| {
        format!(r#"<w:p><w:pPr><w:pStyle w:val="{id}"/></w:pPr><w:r><w:t>{id}</w:t></w:r></w:p>"#)
    };
    let body = format!(
        "<w:document>{}</w:document>",
        ["Titre", "Titre1", "Mine", "Deep", "Normal"].map(styled).concat()
    );
    let file = archive_of(&[("word/document.xml", &body), ("word/styles.xml", styles)]);
    assert_eq!(shown(file, ""), ["# Titre", "## Titre1", "## Mine", "### Deep", "Normal"]);
}

#[test]
fn former_styles_hidden_text_and_text_boxes_leave_a_sentence_whole() {
    let body = r#"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr><w:pPrChange><w:pPr><w:pStyle w:val="Heading1"/></w:pPr></w:pPrChange></w:pPr>
        <w:r><w:t>We </w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>never </w:t></w:r>
        <w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>test </w:t></w:r>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>A box.</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>
        <w:r><w:t>it.</w:t></w:r></w:p>"#;
    assert_eq!(shown(docx(body), ""), ["We test it.", "A box."]);
}
