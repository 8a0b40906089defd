//! Fits the scorers of links, and then that of nodes.

use anyhow::Result;
use mindtrack::attention::{ModelError, Plan, Readout};
use mindtrack::driver::{Analyst, Line, Scene, Window};
use mindtrack::tree::{Assembler, Role};
use mindtrack::tuned::links::{Choice, Earlier, Linker, Notes, Pronoun, Undecided};
use mindtrack::tuned::{Tuned, Weights, nodes};
use mindtrack::{Keep, MapSentence, Span, phrase_key};

use super::FOLDS;
use super::gum::Text;
use super::observe::Observer;
use super::train::{Example, Goal, Recipe, scorer};
use crate::data::{Linked, overlaps_any};
use crate::score::{Means, links};

const SAME_AS: Recipe = Recipe {
    hidden: 64,
    epochs: 6,
    batch: 64,
    rate: 3e-3,
    decay: 0.1,
    input_dropout: 0.1,
    hidden_dropout: 0.1,
};
const SOURCE: Recipe = Recipe {
    hidden: 64,
    epochs: 14,
    batch: 64,
    rate: 3e-3,
    decay: 0.1,
    input_dropout: 0.15,
    hidden_dropout: 0.1,
};
const RELATION: Recipe = Recipe { hidden: 16, epochs: 6, ..SOURCE };
const NODE: Recipe = Recipe {
    hidden: 12,
    epochs: 60,
    batch: 4,
    rate: 1e-2,
    decay: 0.03,
    input_dropout: 0.0,
    hidden_dropout: 0.0,
};

/// Renamings are rare, and would be neglected; repeats are joined by their words in any case.
const RENAMING_WEIGHT: f32 = 2.0;
const REPEAT_WEIGHT: f32 = 0.3;
const PRONOUN_WEIGHT: f32 = 1.5;

/// A sentence's span and its mentions.
pub type Sentence = (Span, Vec<Undecided>);

/// Each text's sentences. The texts take the presets in turn.
pub fn read<'a>(
    texts: impl Iterator<Item = &'a Linked>,
    presets: &[Tuned],
    observer: &Observer,
) -> Result<Vec<Vec<Sentence>>> {
    let texts: Vec<&str> = texts.map(|gold| gold.text.as_str()).collect();
    observer.each(&texts, |number, lines| {
        observer.conclusions(Undeciding(&Linker(presets[number % presets.len()].clone())), lines)
    })
}

pub fn fit(weights: &mut Weights, corpus: &[(&Text, &[Sentence])], seed: u64) {
    let (mut same_as, mut sources, mut relations) = (Vec::new(), Vec::new(), Vec::new());
    for (text, sentences) in corpus {
        for mention in sentences.iter().flat_map(|(_, mentions)| mentions) {
            same_as.extend(same_as_example(text, mention));
            let (source, relation) = attachment_examples(text, mention);
            sources.extend(source);
            relations.extend(relation);
        }
    }
    let train = |examples: &[Example<'_>], recipe| scorer(examples, Goal::PickOne, recipe, seed);
    (weights.same_as, (weights.source, weights.relation)) = std::thread::scope(|scope| {
        let attachments = scope.spawn(|| (train(&sources, SOURCE), train(&relations, RELATION)));
        (train(&same_as, SAME_AS), attachments.join().expect("fitting does not panic"))
    });

    let labelled: Vec<_> = corpus
        .iter()
        .map(|(text, sentences)| salient_things(&text.gold, &assembled(weights, sentences)))
        .collect();
    let examples: Vec<_> = labelled
        .iter()
        .map(|(rows, right)| Example { rows: rows.view(), right: right.clone(), weight: 1.0 })
        .collect();
    weights.node = scorer(&examples, Goal::JudgeEach, NODE, seed);
}

/// Adds the scores of one text's map, with every phrase kept.
fn judge(weights: &Weights, gold: &Linked, sentences: &[Sentence], means: &mut Means) {
    links::judge(
        gold,
        &assembled(weights, sentences).map(&gold.text, |tallies| nodes::scores(weights, tallies)),
        means,
    );
}

/// Scores each fold with weights that were fitted on the others.
pub fn cross_validate(weights: &Weights, corpus: &[(&Text, &[Sentence])], seed: u64) -> Means {
    let mut means = Means::default();
    for fold in 0..FOLDS {
        let others = corpus.iter().enumerate().filter(|(number, _)| number % FOLDS != fold);
        let mut weights = weights.clone();
        fit(&mut weights, &others.map(|(_, text)| *text).collect::<Vec<_>>(), seed);
        corpus
            .iter()
            .skip(fold)
            .step_by(FOLDS)
            .for_each(|(text, sentences)| judge(&weights, &text.gold, sentences, &mut means));
    }
    means
}

/// The last row, for no link, is right when no option is.
fn example<T>(
    choice: &Choice<T>,
    is_right: impl Fn(&T) -> bool,
    weight: f32,
) -> Option<Example<'_>> {
    let mut right: Vec<bool> = choice.options.iter().map(is_right).collect();
    right.push(!right.contains(&true));
    (!choice.options.is_empty()).then(|| Example { rows: choice.features.view(), right, weight })
}

fn same_as_example<'a>(text: &Text, mention: &'a Undecided) -> Option<Example<'a>> {
    // In "Alice is a doctor" the corpus sees one thing, and a map an edge between two.
    let entity = |span: Span| {
        let head = text.head_of(span).filter(|&head| !text.is_predicate(head))?;
        Some(&text.mention_headed_by(head)?.entity)
    };
    let own = entity(mention.phrase.span);
    let is_right = |earlier: &Earlier| own.is_some() && entity(earlier.span) == own;
    let key = |span: Span| phrase_key(span.of(&text.gold.text));
    let last_word = |span: Span| key(span).rsplit(' ').next().map(str::to_owned);
    let (span, options) = (mention.phrase.span, &mention.same_as.options);
    let right = || options.iter().filter(|earlier| is_right(earlier));
    let weight = match mention.phrase.role {
        Role::Pronoun => PRONOUN_WEIGHT,
        _ if options.iter().any(|earlier| key(earlier.span) == key(span)) => REPEAT_WEIGHT,
        _ if right().next().is_some()
            && right().all(|earlier| last_word(earlier.span) != last_word(span)) =>
        {
            RENAMING_WEIGHT
        }
        _ => 1.0,
    };
    // A chain of pronouns passes its errors on, so a name is to be chosen where there is one.
    let is_name =
        |earlier: &Earlier| Pronoun::of(&earlier.span.of(&text.gold.text).to_lowercase()).is_none();
    let has_name = right().any(is_name);
    example(
        &mention.same_as,
        |earlier| is_right(earlier) && (is_name(earlier) || !has_name),
        weight,
    )
}

fn attachment_examples<'a>(
    text: &Text,
    mention: &'a Undecided,
) -> (Option<Example<'a>>, Option<Example<'a>>) {
    let span = mention.phrase.span;
    let labelled =
        text.gold.links.iter().rfind(|link| span.overlaps(link.word) && !link.relations.is_empty());
    let (sources, relations) = match labelled {
        Some(link) => (link.sources.clone(), link.relations.clone()),
        None => text.head_of(span).and_then(|head| text.attachment(head)).into_iter().unzip(),
    };
    // Of a verb and a preposition that stand apart, the preposition is the one that joins.
    let nearest =
        mention.relation.options.iter().rfind(|&&relation| overlaps_any(relation, &relations));
    let relation = example(&mention.relation, |relation| Some(relation) == nearest, 1.0);
    (
        example(&mention.source, |earlier| overlaps_any(earlier.span, &sources), 1.0),
        relation.filter(|_| !sources.is_empty()),
    )
}

fn assembled(weights: &Weights, sentences: &[Sentence]) -> Assembler {
    let mut assembler = Assembler::new(Keep::All).linking_repeats();
    for (span, mentions) in sentences {
        let phrases = mentions.iter().map(|mention| mention.decide(weights)).collect();
        assembler.push(MapSentence { span: *span, ..MapSentence::default() }, phrases);
    }
    assembler
}

/// Each thing's features, and whether it is the main node of a salient entity. With every phrase
/// kept, things and nodes are in the same order.
fn salient_things(
    gold: &Linked,
    assembler: &Assembler,
) -> (mindtrack::tuned::net::Rows, Vec<bool>) {
    let named = links::entities_named(&assembler.map(&gold.text, |_| Vec::new()), &gold.entities);
    let is_main = |&(entity, votes): &(usize, usize)| {
        gold.entities[entity].salient
            && named.values().all(|other| other.0 != entity || other.1 <= votes)
    };
    let tallies = assembler.tallies();
    (
        nodes::features(&tallies),
        (1..=tallies.len()).map(|node| named.get(&node).is_some_and(is_main)).collect(),
    )
}

/// The linker, stopped short of its decisions.
struct Undeciding<'a>(&'a Linker);

impl Analyst for Undeciding<'_> {
    type Notes = Notes;
    type Conclusion = Sentence;

    fn plan(&self) -> Plan {
        self.0.plan()
    }

    fn window(&self) -> Window {
        self.0.window()
    }

    fn note(&self, line: &Line, readout: Readout) -> Notes {
        self.0.note(line, readout)
    }

    fn conclude(&self, scene: &Scene<'_, Notes>) -> Result<Sentence, ModelError> {
        Ok((scene.current().line.sentence.span, Linker::undecided(scene)?))
    }
}
