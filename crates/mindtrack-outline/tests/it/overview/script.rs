//! Maps that are written down as scripts, so that no model decides what a test sees.

use mindtrack_core::{
    Edge, How, MapSentence, Mention, Node, Point, PointKind, Segment, Span, Thread, TopicMap, View,
    phrase_key,
};

/// Makes a map from lines of these kinds:
///
/// | Line | Is |
/// |---|---|
/// | `== label` | The start of a segment |
/// | `-- topic < origin` | The start of a thread, whose origin is optional |
/// | `## heading` | A sentence that is a heading, of that level |
/// | `Ana: The [roof] {needs} [it=felt].` | A sentence, with mentions and a relation between them |
/// | `0.7 Ana: …`, `0.7! Ana: …` | The same as a point of that score, and as a decision |
/// | `~ 5` | That many sentences that say nothing |
pub fn script(title: &str, lines: &str) -> TopicMap {
    let mut map = TopicMap::default();
    map.nodes[0].label = title.into();
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (sign, rest) = line.split_once(' ').unwrap();
        let sentences = [map.sentences.len(); 2];
        match sign {
            "==" => map.segments.push(Segment { sentences, label: rest.into(), ..<_>::default() }),
            "--" => {
                let (label, origin) = rest.split_once(" < ").unzip();
                let label = label.unwrap_or(rest);
                let origin = origin.map(|origin| node(&mut map, origin));
                let node = node(&mut map, label);
                map.nodes[node].parent = origin.or(map.nodes[node].parent);
                map.nodes[node].how = Some(How::Theme);
                map.threads.push(Thread { sentences, node, label: label.into() });
            }
            "~" => (0..rest.parse().unwrap()).for_each(|_| say(&mut map, FILLER)),
            _ if sign.starts_with('#') => {
                say(&mut map, rest);
                let heading = map.sentences.last_mut().unwrap();
                (heading.heading, heading.level) = (true, Some(sign.len() as u8));
            }
            _ => match sign.trim_end_matches('!').parse() {
                Ok(score) => {
                    say(&mut map, rest);
                    let kind =
                        if sign.ends_with('!') { PointKind::Decision } else { <_>::default() };
                    let (sentence, node) =
                        (sentences[0], map.threads.last().map_or(0, |it| it.node));
                    let spans = vec![map.sentences[sentence].span];
                    map.points.push(Point { sentence, node, spans, kind, score });
                }
                Err(_) => say(&mut map, line),
            },
        }
    }
    map.validate().unwrap();
    map
}

const FILLER: &str = "Ana: Well, yes, that is more or less what I would have said myself, I think.";

fn node(map: &mut TopicMap, label: &str) -> usize {
    let key = phrase_key(label);
    map.nodes.iter().position(|node| node.key == key).unwrap_or_else(|| {
        let (label, attribution) = (label.into(), key == "we");
        map.nodes.push(Node {
            label,
            key,
            parent: Some(0),
            score: 0.5,
            attribution,
            ..<_>::default()
        });
        map.nodes.len() - 1
    })
}

/// Adds a sentence, as a turn of five seconds.
fn say(map: &mut TopicMap, line: &str) {
    let (speaker, words) = line.split_once(": ").unzip();
    let (sentence, start) = (map.sentences.len(), map.text.len());
    let (mut source, mut relation) = (None::<usize>, None::<Span>);
    for piece in words.unwrap_or(line).split_inclusive(['[', ']', '{', '}']) {
        let text = piece.trim_end_matches(['[', ']', '{', '}']);
        let (text, name) = text.split_once('=').unwrap_or((text, text));
        let span = Span::new(0, text.len()).shifted(map.text.len());
        map.text += text;
        if piece.ends_with('}') {
            relation = Some(span);
        } else if piece.ends_with(']') {
            let (known, to, mention) = (map.nodes.len(), node(map, name), map.mentions.len());
            let (from, relation) = (source.replace(mention), relation.take());
            let source = relation.and(from);
            map.mentions.push(Mention {
                span,
                sentence,
                node: Some(to),
                source,
                relation,
                ..<_>::default()
            });
            if let Some(from) = source.and_then(|source| map.mentions[source].node) {
                let relation = relation.map(|span| span.of(&map.text).to_owned());
                if to == known {
                    (map.nodes[to].parent, map.nodes[to].relation) = (Some(from), relation.clone());
                }
                map.edges.push(Edge { from, to, relation, mention, confidence: 0.9 });
            }
        }
    }
    map.sentences.push(MapSentence {
        span: Span::new(start, map.text.len()),
        turn: sentence,
        speaker: speaker.map(Into::into),
        seconds: speaker.map(|_| 5.0 * sentence as f64),
        ..MapSentence::default()
    });
    map.text.push('\n');
    map.threads.last_mut().into_iter().for_each(|thread| thread.sentences[1] += 1);
    map.segments.last_mut().into_iter().for_each(|segment| segment.sentences[1] += 1);
}

/// A view as indented lines.
pub fn lines(map: &TopicMap, view: &View) -> String {
    let mut lines = String::new();
    for (item, depth) in view.walk() {
        let (item, indent) = (&view.items[item], "  ".repeat(depth));
        lines += &indent;
        lines.extend(item.returns_to.map(|_| "↩ "));
        lines.extend(item.relation.as_ref().map(|relation| format!("{relation} → ")));
        lines += &item.label;
        lines.extend(item.origin.map(|origin| format!(" ← {}", map.nodes[origin].label)));
        lines.extend(item.points.iter().map(|it| format!("\n{indent}  • {}", it.text(&map.text))));
        lines.push('\n');
    }
    lines
}

pub fn shed() -> TopicMap {
    script(
        "garden shed",
        "== roof
         -- roof
         Ana: The [roof] comes first.
         ~ 10
         -- roofing felt < roof
         0.6 Raj: The [felt=roofing felt] only lasts five years.
         ~ 10
         -- metal sheets < roofing felt
         0.7 Mei: [Metal=metal sheets] is twice the price.
         0.5! Ana: [We] go with [it=metal sheets].
         ~ 10
         -- gutters < roof
         Raj: The [gutters] {feed} a [water butt].
         Raj: The [Wi-Fi] is weak there.
         ~ 10
         == planning permission
         -- planning permission
         0.8 Ana: A low [roof] needs no [permission=planning permission].
         0.4 Raj: The [council] takes eight weeks.
         ~ 10
         == roof
         -- roof
         0.6 Mei: A flat one keeps us under the limit.
         ~ 10",
    )
}

/// About `hours` of talk: in each, six segments of five threads, with two points in a thread.
pub fn long_meeting(hours: usize) -> TopicMap {
    let mut lines = String::new();
    for thread in 0..30 * hours {
        if thread % 5 == 0 {
            lines += &format!("== subject n{thread}\n");
        }
        lines += &format!("-- subject n{thread}\nRaj: So the [part p{thread}].\n~ 21\n");
        for score in [thread % 7, thread % 4] {
            lines += &format!(
                "0.{score} Mei: That one will take us about three more weeks to get done.\n"
            );
        }
    }
    script("project", &lines)
}
