//! Rates each head alone: by the paper's rule for sources, and by SAMRank for keyphrases.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use mindtrack::attention::{ModelError, Piece, Plan, Readout};
use mindtrack::driver::{Analyst, Driver, Line, Scene, Window, pad_token};
use mindtrack::samrank::SamRank;
use mindtrack::{
    Attention, Candidate, Device, Files, Gpt2, Grammar, Head, MindTrack, Precision, Preset, Span,
    Vocabulary,
};

use crate::data::{self, GoldLink, Keyed, Kind, Linked, overlaps_any};
use crate::score::{Means, keyphrases};

/// The measures, and what each is called.
const TASKS: [(&str, &str); 5] = [
    ("f1@10", "Keyphrases (F1@10)"),
    ("pronoun", "Pronouns"),
    ("rename", "Renamings"),
    ("argument", "Arguments"),
    ("modifier", "Modifiers"),
];

#[derive(clap::Args)]
pub struct Options {
    /// The folder that holds keyphrases/fit/inspec-dev.jsonl and links/dev.jsonl
    data: PathBuf,
    /// Where the picture is written
    #[arg(long, default_value = "docs/images/heads.svg")]
    out: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let model = Arc::new(Gpt2::load(Files::default().gpt2()?, Device::Auto, Precision::Auto)?);
    let engine = MindTrack::builder().preset(Preset::Paper).attention(model.clone()).build()?;
    let heads = model.shape().heads_through(model.shape().layers);
    let mut means: Vec<Means> = heads.iter().map(|_| Means::default()).collect();
    let keyed: Vec<Keyed> = data::read(&options.data.join("keyphrases/fit/inspec-dev.jsonl"))?;
    let linked: Vec<Linked> = data::read(&options.data.join("links/dev.jsonl"))?;

    let surveyed = mindtrack_attention::thread_pool(0)?.install(|| -> Result<(), ModelError> {
        for record in &keyed {
            judge_keyphrases(
                &*model,
                &heads,
                record,
                &engine.lines(&record.text.as_str().into())?,
                &mut means,
            )?;
        }
        for record in &linked {
            let mut driver =
                Driver::new(model.clone(), EveryHead { heads: &heads, links: &record.links }, 1)?;
            driver.feed::<ModelError>(
                engine.lines(&record.text.as_str().into())?,
                |_, verdicts| {
                    for (kind, by_head) in verdicts {
                        means
                            .iter_mut()
                            .zip(by_head)
                            .for_each(|(means, is_right)| means.add(kind.name(), is_right));
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    });
    surveyed.map_err(anyhow::Error::from_boxed)?;
    print!("{}", table(&heads, &means)?);
    Ok(std::fs::write(&options.out, picture(&heads, &means)?)?)
}

fn judge_keyphrases(
    model: &dyn Attention,
    heads: &[Head],
    record: &Keyed,
    lines: &[Line],
    means: &mut [Means],
) -> Result<(), ModelError> {
    let mut tokens = vec![pad_token(model)?];
    tokens.extend(lines.iter().flat_map(Line::tokens).take(model.shape().window - 1));
    let plan = Plan { heads: heads.to_vec(), ..Plan::default() };
    let readout = model.reader(&plan)?.read(&[Piece { tokens: &tokens, restart: true }])?.remove(0);
    let (scores, keys) = (readout.global + readout.proportional, record.stems());
    for (scores, means) in scores.columns().into_iter().zip(means) {
        let ranked = SamRank::default().rank(
            lines,
            &scores.to_vec()[1..],
            tokens.len(),
            &Vocabulary::default(),
        );
        keyphrases::judge(&keys, &ranked, means);
    }
    Ok(())
}

/// Finds, for each labelled word and each head, whether the most attended earlier phrase is right.
struct EveryHead<'a> {
    heads: &'a [Head],
    links: &'a [GoldLink],
}

impl Analyst for EveryHead<'_> {
    type Notes = Vec<Candidate>;
    type Conclusion = Vec<(Kind, Vec<bool>)>;

    fn plan(&self) -> Plan {
        Plan { heads: self.heads.to_vec(), pooling: true, states: None }
    }

    fn window(&self) -> Window {
        mindtrack_tuned::Tuned::WINDOW
    }

    fn note(&self, line: &Line, _: Readout) -> Vec<Candidate> {
        Grammar::mentions().find(&line.sentence)
    }

    fn conclude(&self, scene: &Scene<'_, Self::Notes>) -> Result<Self::Conclusion, ModelError> {
        let phrases = scene.sentences().flat_map(|(_, placed)| {
            placed.notes.iter().map(|phrase| (phrase.span, placed.positions(phrase.words.clone())))
        });
        let (spans, to): (Vec<Span>, Vec<_>) = phrases.unzip();
        let first_own = to.len() - scene.current().notes.len();
        let attention = scene.pool(&to[first_own..], &to)?;
        let verdict = |link: &GoldLink| {
            let own = (first_own..spans.len()).find(|&phrase| spans[phrase].overlaps(link.word))?;
            let is_right = |head: usize| {
                let received = |phrase: &usize| attention[[own - first_own, *phrase, head]];
                let best = (0..own).max_by(|a, b| received(a).total_cmp(&received(b)));
                best.is_some_and(|best| overlaps_any(spans[best], &link.sources))
            };
            Some((link.kind, (0..self.heads.len()).map(is_right).collect()))
        };
        Ok(self.links.iter().filter_map(verdict).collect())
    }
}

fn table(heads: &[Head], means: &[Means]) -> Result<String> {
    let mut table = String::from(
        "| Task | Best head | Second | Third | L11H1 | L11H10 | L11H12 |\n|---|---|---|---|---|---|---|\n",
    );
    for (measure, task) in TASKS {
        let mut rated: Vec<_> =
            heads.iter().zip(means).map(|(head, means)| (*head, means.percent(measure))).collect();
        let of_the_paper =
            rated.iter().filter(|(head, _)| head.layer == 11 && [1, 10, 12].contains(&head.head));
        let of_the_paper: Vec<_> =
            of_the_paper.map(|(_, percent)| format!("{percent:.0}")).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best: Vec<_> = rated
            .iter()
            .take(3)
            .map(|(head, percent)| format!("L{}H{}: {percent:.0}", head.layer, head.head))
            .collect();
        writeln!(table, "| {task} | {} | {} |", best.join(" | "), of_the_paper.join(" | "))?;
    }
    Ok(table)
}

/// A grid of layers by heads for each task, darker where a head does better.
fn picture(heads: &[Head], means: &[Means]) -> Result<String> {
    const CELL: usize = 13;
    const PANEL: usize = 15 * CELL;
    let (width, height) = (PANEL * TASKS.len() + CELL, PANEL + 3 * CELL);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"9\" fill=\"#333\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for (panel, (measure, task)) in TASKS.into_iter().enumerate() {
        let percents: Vec<f64> = means.iter().map(|means| means.percent(measure)).collect();
        let (least, most) = percents.iter().fold((f64::MAX, 0.0_f64), |(least, most), &percent| {
            (least.min(percent), most.max(percent))
        });
        writeln!(svg, "<g transform=\"translate({} 20)\">", panel * PANEL + CELL)?;
        writeln!(svg, "<text x=\"{CELL}\" font-size=\"12\" font-weight=\"bold\">{task}</text>")?;
        writeln!(
            svg,
            "<text x=\"{CELL}\" y=\"{}\">Layers down, heads across; {least:.0} to {most:.0}</text>",
            PANEL + 4
        )?;
        for (head, percent) in heads.iter().zip(percents) {
            let (x, y, shade) =
                (head.head * CELL, head.layer * CELL, ((percent - least) / (most - least)).powi(2));
            writeln!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"12\" height=\"12\" fill=\"#1d4e89\" opacity=\"{:.2}\"/>",
                0.04 + 0.96 * shade
            )?;
            if head.layer == head.head {
                writeln!(
                    svg,
                    "<text x=\"10\" y=\"{}\" text-anchor=\"end\">{}</text>",
                    y + 9,
                    head.layer
                )?;
                writeln!(
                    svg,
                    "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
                    x + 6,
                    14 * CELL - 3,
                    head.head
                )?;
            }
        }
        svg.push_str("</g>\n");
    }
    Ok(svg + "</svg>\n")
}
