//! Fits the scorers of links.

use anyhow::Result;
use mindtrack::tree::{Assembler, Tally};
use mindtrack::{Document, Keep, Span};
use mindtrack_net::{Network, Rows};
use mindtrack_tuned::links::{
    Choice, Choices, RELATIONS, RelationFeatures, SOURCES, SourceFeatures,
};
use mindtrack_tuned::{Tuned, Weights};
use rayon::prelude::*;

use super::coreference::{self, Labels, Rated, Read};
use super::gum::GumText;
use super::{FOLDS, Family, Options, stories};
use crate::data::{self, Linked, overlaps_any};
use crate::observe::Observer;
use crate::score::{Means, links};
use crate::train::{Dropout, Example, Goal, Recipe, fit_scorer};

const SOURCE_RECIPE: Recipe = Recipe {
    epochs: 14,
    batch: 64,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.0, features: 0.15, units: 0.1 },
};
const RELATION_RECIPE: Recipe = Recipe { epochs: 6, ..SOURCE_RECIPE };

pub fn fit(
    family: &mut Family,
    parsed: &[GumText],
    observer: &Observer,
    options: &Options,
) -> Result<()> {
    eprintln!("fitting links");
    let mut partial = stories::generate(options.seed);
    partial.extend(data::read::<Linked>(&options.data.join("links/novels.jsonl"))?);
    let labels = parsed.iter().map(Labels::Parsed).chain(partial.iter().map(Labels::Partial));
    let corpus = read(&labels.collect::<Vec<_>>(), &family.strangers(), observer)?;
    let dev: Vec<Linked> = data::read(&options.data.join("links/dev.jsonl"))?;
    let whole = [Tuned::new(family.whole.clone().into())];
    let dev = read(&Vec::from_iter(dev.iter().map(Labels::Partial)), &whole, observer)?;

    observer.pool.install(|| {
        let (attachments, antecedents) = rayon::join(
            || fit_attachments(corpus.iter(), options.seed),
            || coreference::fit_antecedents(&corpus, options.seed),
        );
        attachments?.into_iter().for_each(|network| family.add(network));
        let members = family.strangers.iter_mut().chain([&mut family.whole]);
        members.zip(antecedents?).for_each(|(weights, own)| weights.networks.by_name.extend([own]));
        let rated: Vec<_> =
            corpus.par_iter().map(|read| read.rate(&family.strangers[read.fold])).collect();
        family.add(coreference::fit_joins(&Vec::from_iter(&rated), options.seed)?);

        let dev: Vec<_> = dev.iter().map(|read| read.rate(&family.whole)).collect();
        println!("links/dev (held out): {}", score(&dev, std::slice::from_ref(&family.whole)));
        if options.validate {
            let joins = (0..FOLDS).map(|fold| {
                let others: Vec<_> = rated.iter().filter(|text| text.read.fold != fold).collect();
                let mut weights = Weights::default();
                weights.networks.by_name.extend([coreference::fit_joins(&others, options.seed)?]);
                Ok(weights)
            });
            let joins = joins.collect::<Result<Vec<_>>>()?;
            println!("links (joins cross-validated): {}", score(&rated[..parsed.len()], &joins));
        }
        Ok(())
    })
}

/// The texts are dealt out to the presets, and so into folds.
fn read<'a>(texts: &[Labels<'a>], presets: &[Tuned], observer: &Observer) -> Result<Vec<Read<'a>>> {
    let document = |labels: &Labels<'_>| match labels {
        Labels::Parsed(text) => text.document.clone(),
        Labels::Partial(gold) => Document::from(&gold.text),
    };
    observer.each(&Vec::from_iter(texts.iter().map(document)), |index, lines| {
        let fold = index % presets.len();
        let sentences = observer.probe(&presets[fold], &lines, |scene| {
            Ok((scene.current().line.clone(), Choices::in_scene(scene)?))
        })?;
        Ok(Read { labels: texts[index], fold, sentences })
    })
}

fn fit_attachments<'a>(
    corpus: impl Iterator<Item = &'a Read<'a>>,
    seed: u64,
) -> Result<[(String, Network); 2]> {
    let (mut sources, mut relations) = (Vec::new(), Vec::new());
    for Read { labels, sentences, .. } in corpus {
        let Labels::Parsed(text) = labels else { continue };
        for choices in sentences.iter().flat_map(|(_, mentions)| mentions) {
            let attachment = Attachment::of(text, choices.mention.phrase.span);
            sources.extend(attachment.source_example(choices));
            relations.extend(attachment.relation_example(choices));
        }
    }
    Ok([
        fit_scorer(&SOURCES, &sources, Goal::PickOne, SOURCE_RECIPE, seed)?,
        fit_scorer(&RELATIONS, &relations, Goal::PickOne, RELATION_RECIPE, seed)?,
    ])
}

/// Scores each text, with every mention kept, by the joins of its fold.
fn score(texts: &[Rated<'_>], joins: &[Weights]) -> Means {
    let mut means = Means::default();
    for text in texts {
        let (gold, mut assembler) = (text.read.labels.gold(), Assembler::new(Keep::All));
        for ((line, _), mentions) in
            text.read.sentences.iter().zip(text.resolve(&joins[text.read.fold]))
        {
            assembler.push(line.map_sentence(), mentions);
        }
        links::judge(gold, &assembler.map(&gold.text, Tally::total_scores), &mut means);
    }
    means
}

/// The last row, for no link, is right when no option is.
pub fn example<T, F>(
    choice: &Choice<T, F>,
    is_right: impl Fn(&T) -> bool,
    weight: f32,
) -> Option<Example<&Rows<F>>> {
    let mut right: Vec<bool> = choice.options.iter().map(is_right).collect();
    right.push(!right.contains(&true));
    (!choice.options.is_empty()).then_some(Example { rows: &choice.features, right, weight })
}

/// The words that are right as a mention's source, and as its relation.
struct Attachment {
    sources: Vec<Span>,
    relations: Vec<Span>,
}

impl Attachment {
    fn of(text: &GumText, mention: Span) -> Self {
        let labelled = text
            .gold
            .links
            .iter()
            .rfind(|link| mention.overlaps(link.word) && !link.relations.is_empty());
        let (sources, relations) = match labelled {
            Some(link) => (link.sources.clone(), link.relations.clone()),
            None => {
                text.head_of(mention).and_then(|head| text.attachment(head)).into_iter().unzip()
            }
        };
        Self { sources, relations }
    }

    fn source_example<'a>(
        &self,
        choices: &'a Choices,
    ) -> Option<Example<&'a Rows<SourceFeatures>>> {
        example(&choices.source, |earlier| overlaps_any(earlier.span, &self.sources), 1.0)
    }

    fn relation_example<'a>(
        &self,
        choices: &'a Choices,
    ) -> Option<Example<&'a Rows<RelationFeatures>>> {
        // Of a verb and a preposition that stand apart, the preposition is the one that joins.
        let nearest = choices
            .relation
            .options
            .iter()
            .rfind(|&&relation| overlaps_any(relation, &self.relations));
        example(&choices.relation, |relation| Some(relation) == nearest, 1.0)
            .filter(|_| !self.sources.is_empty())
    }
}
