//! The page, worked with a pointer and a keyboard by `tests/consumers/page.js`.

use mindtrack_core::{How, Point, PointKind, Span, Subject, Thread};
use mindtrack_render::{Format, Style};

use crate::browser::awkward_texts;
use crate::samples::{self, AWKWARD, Builder, Sample};
use crate::tools::node_with;

const PRIVATE: &str = "private.html";

#[test]
fn works_in_chromium() {
    node_with("chromium", "page.js", &files());
}

#[test]
fn works_in_firefox() {
    node_with("firefox", "page.js", &files());
}

#[test]
fn holds_no_sentence_or_point_without_the_transcript() {
    let (_, page) = files().into_iter().find(|(name, _)| *name == PRIVATE).unwrap();
    let map = shed().map;
    let sentences = (0..map.sentences.len()).map(|sentence| map.sentence_text(sentence).to_owned());
    for text in sentences.chain(map.points.iter().map(|point| point.text(&map.text))) {
        assert!(!page.contains(&text), "{text}");
    }
    assert!(page.contains("metal sheets"));
}

fn files() -> Vec<(&'static str, String)> {
    let private = Style { transcript: false, ..Style::default() };
    let mut titled = samples::made_of(AWKWARD);
    titled.view.items[0].label = "</title><b>".into();
    let mut article = shed();
    article.map.sentences[0].heading = true;
    article.map.segments[0].label = article.map.sentence_text(0).into();
    let mut excerpt = shed();
    excerpt.map.about = Some("felt".into());
    vec![
        ("excerpt.html", excerpt.render(Format::Html)),
        ("shed.html", shed().render(Format::Html)),
        ("shed.json", shed().render(Format::Json)),
        (PRIVATE, shed().styled(Format::Html, private)),
        ("whole.html", Sample::whole(shed().map).render(Format::Html)),
        ("article.html", article.render(Format::Html)),
        ("threadless.html", threadless().render(Format::Html)),
        ("chain.html", samples::chain(3_000).render(Format::Html)),
        ("empty.html", samples::empty().render(Format::Html)),
        ("awkward.html", titled.render(Format::Html)),
        awkward_texts(),
    ]
}

/// A meeting of 66 speakers with four threads, of which the last returns to the first.
fn shed_meeting() -> Builder {
    let mut meeting = Builder::new("garden shed");
    let end_thread = |meeting: &mut Builder, label: &str| {
        let map = &mut meeting.map;
        let sentences = [map.threads.last().map_or(0, |it| it.sentences[1]), map.sentences.len()];
        map.threads.push(Thread { sentences, node: map.find(label).unwrap(), label: label.into() });
    };
    meeting.say("Ana", ["felt", "only lasts", "five years"]);
    meeting.say("Raj", ["felt", "comes from", "supplier"]);
    meeting.say("Mei", ["supplier", "didn't have Wi-Fi in", "Malmö"]);
    end_thread(&mut meeting, "felt");
    meeting.say("Mei", ["metal sheets", "😀\u{202e} cost twice", "the price"]);
    for thing in ["rain", "hail", "birds", "acorns", "cats", "wind"] {
        meeting.say("Ana", ["noise", "is made by", thing]);
    }
    meeting.say("Raj", ["supplier", "also sells", "metal sheets"]);
    end_thread(&mut meeting, "metal sheets");
    meeting.segment("roof", &["Ana", "Raj", "Mei"]);
    for number in 1..=63 {
        let (speaker, form) = (format!("Member {number}"), format!("form {number}"));
        meeting.say(&speaker, ["permission", "needs by Friday", &form]);
    }
    end_thread(&mut meeting, "permission");
    meeting.segment("permission", &["Member 1"]);
    meeting.say("Raj", ["felt", "keeps us under", "the limit"]);
    meeting.say("Ana", ["Raj", "is going to measure", "the slope"]);
    end_thread(&mut meeting, "felt");
    meeting.segment("next steps", &["Raj", "Ana"]);
    meeting
}

/// That meeting with its origins and points, and an overview that leaves some of them out.
fn shed() -> Sample {
    let mut shed = shed_meeting().bare();
    let map = &mut shed.map;
    let [felt, supplier, metal, noise, rain] =
        ["felt", "supplier", "metal sheets", "noise", "rain"].map(|label| map.find(label).unwrap());
    for node in &mut map.nodes[1..] {
        node.how = Some(if node.relation.is_some() { How::Relation } else { How::Theme });
    }
    map.nodes[metal].parent = Some(felt);
    (map.nodes[noise].parent, map.nodes[noise].how) = (Some(metal), Some(How::Thread));
    let kinds = [(0, PointKind::Statement), (1, PointKind::Statement), (3, PointKind::Decision)];
    for (sentence, kind) in kinds.into_iter().chain([(75, PointKind::Action)]) {
        let whole = map.sentences[sentence].span;
        let spans = vec![Span::new(whole.start + "Well, ".len(), whole.end - ".".len())];
        let node = map.threads.iter().find(|it| it.range().contains(&sentence)).unwrap().node;
        map.points.push(Point { sentence, node, spans, kind, score: 0.5 });
    }
    map.validate().unwrap();

    let segments = [0, 1, 2].map(|segment| shed.show(0, Subject::Segment(segment), None));
    let threads = [
        shed.show(segments[0], Subject::Thread(0), None),
        shed.show(segments[0], Subject::Thread(1), None),
        segments[1],
        shed.show(segments[2], Subject::Thread(3), None),
    ];
    shed.show(threads[0], Subject::Node(supplier), None);
    let noise = shed.show(threads[1], Subject::Node(noise), None);
    shed.show(noise, Subject::Node(rain), Some("is made by"));
    let items = &mut shed.view.items;
    items.iter_mut().for_each(|item| item.points.clear());
    threads.iter().enumerate().for_each(|(thread, &item)| items[item].threads = vec![thread]);
    for (thread, point) in [(0, 0), (1, 2), (3, 3)] {
        items[threads[thread]].points.push(shed.map.points[point].clone());
    }
    items[threads[1]].origin = Some(felt);
    items[threads[3]].returns_to = Some(0);
    shed
}

/// The same meeting as a map that was saved without threads and points.
fn threadless() -> Sample {
    let mut sample = shed_meeting().bare();
    sample.map.threads.clear();
    let roof = sample.show(0, Subject::Segment(0), None);
    sample.show(roof, Subject::Node(sample.map.find("felt").unwrap()), None);
    sample
}
