//! Fits the scorers of links.

use anyhow::Result;
use mindtrack::tree::{Assembler, Role, Tally};
use mindtrack::{Document, Keep, MapSentence, Span, phrase_key};
use mindtrack_net::{Network, Rows};
use mindtrack_tuned::links::{
    Antecedent, Choice, Choices, RELATIONS, RelationFeatures, SAME_AS, SOURCES, SameAsFeatures,
    SourceFeatures,
};
use mindtrack_tuned::{Pronoun, Weights};

use super::gum::GumText;
use super::{FOLDS, Family, Options};
use crate::data::overlaps_any;
use crate::observe::Observer;
use crate::score::{Means, links};
use crate::train::{Dropout, Example, Goal, Recipe, fit_scorer};

const SAME_AS_RECIPE: Recipe = Recipe {
    epochs: 6,
    batch: 64,
    rate: 3e-3,
    decay: 0.1,
    dropout: Dropout { states: 0.0, features: 0.1, units: 0.1 },
};
const SOURCE_RECIPE: Recipe = Recipe {
    epochs: 14,
    dropout: Dropout { features: 0.15, ..SAME_AS_RECIPE.dropout },
    ..SAME_AS_RECIPE
};
const RELATION_RECIPE: Recipe = Recipe { epochs: 6, ..SOURCE_RECIPE };

/// Renamings are rare, and would be neglected; repeats are joined by their words in any case.
const RENAMING_WEIGHT: f32 = 2.0;
const REPEAT_WEIGHT: f32 = 0.3;
const PRONOUN_WEIGHT: f32 = 1.5;

/// A text, and each of its sentences with its mentions' choices.
struct Read<'a> {
    text: &'a GumText,
    sentences: Vec<(MapSentence, Vec<Choices>)>,
}

pub fn fit(
    family: &mut Family,
    corpus: &[GumText],
    observer: &Observer,
    options: &Options,
) -> Result<()> {
    eprintln!("fitting links");
    let strangers = family.strangers();
    let documents: Vec<Document> = corpus.iter().map(|text| text.document.clone()).collect();
    let corpus = observer.each(&documents, |index, lines| {
        let sentences = observer.probe(&strangers[index % FOLDS], &lines, |scene| {
            Ok((scene.current().line.map_sentence(), Choices::in_scene(scene)?))
        })?;
        Ok(Read { text: &corpus[index], sentences })
    })?;
    observer.pool.install(|| {
        train(corpus.iter(), options.seed)?.into_iter().for_each(|network| family.add(network));
        if options.validate {
            println!("links (cross-validated): {}", cross_validate(&corpus, options.seed)?);
        }
        Ok(())
    })
}

fn train<'a>(
    corpus: impl Iterator<Item = &'a Read<'a>>,
    seed: u64,
) -> Result<[(String, Network); 3]> {
    let (mut same_as, mut sources, mut relations) = (Vec::new(), Vec::new(), Vec::new());
    for Read { text, sentences } in corpus {
        for choices in sentences.iter().flat_map(|(_, mentions)| mentions) {
            let attachment = Attachment::of(text, choices.mention.span);
            same_as.extend(same_as_example(text, choices));
            sources.extend(attachment.source_example(choices));
            relations.extend(attachment.relation_example(choices));
        }
    }
    let (same_as, (sources, relations)) = rayon::join(
        || fit_scorer(&SAME_AS, &same_as, Goal::PickOne, SAME_AS_RECIPE, seed),
        || {
            let sources = fit_scorer(&SOURCES, &sources, Goal::PickOne, SOURCE_RECIPE, seed);
            (sources, fit_scorer(&RELATIONS, &relations, Goal::PickOne, RELATION_RECIPE, seed))
        },
    );
    Ok([same_as?, sources?, relations?])
}

/// Scores each fold, with every mention kept, by scorers that were fitted on the others.
fn cross_validate(corpus: &[Read<'_>], seed: u64) -> Result<Means> {
    let mut means = Means::default();
    for fold in 0..FOLDS {
        let others = corpus.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
        let mut weights = Weights::default();
        weights.networks.by_name.extend(train(others.map(|(_, read)| read), seed)?);
        for Read { text, sentences } in corpus.iter().skip(fold).step_by(FOLDS) {
            let mut assembler = Assembler::new(Keep::All).linking_repeats();
            for (sentence, mentions) in sentences {
                assembler.push(
                    sentence.clone(),
                    mentions.iter().map(|own| own.decide(&weights)).collect(),
                );
            }
            links::judge(
                &text.gold,
                &assembler.map(&text.gold.text, Tally::total_scores),
                &mut means,
            );
        }
    }
    Ok(means)
}

/// The last row, for no link, is right when no option is.
fn example<T, F>(
    choice: &Choice<T, F>,
    is_right: impl Fn(&T) -> bool,
    weight: f32,
) -> Option<Example<&Rows<F>>> {
    let mut right: Vec<bool> = choice.options.iter().map(is_right).collect();
    right.push(!right.contains(&true));
    (!choice.options.is_empty()).then_some(Example { rows: &choice.features, right, weight })
}

fn same_as_example<'a>(
    text: &GumText,
    choices: &'a Choices,
) -> Option<Example<&'a Rows<SameAsFeatures>>> {
    // In "Alice is a doctor" the corpus sees one entity, and a map an edge between two.
    let entity = |span: Span| {
        let head = text.head_of(span).filter(|&head| !text.is_predicate(head))?;
        Some(&text.mention_headed_by(head)?.entity)
    };
    let key = |span: Span| phrase_key(span.of(&text.gold.text));
    let last_word = |span: Span| key(span).rsplit(' ').next().map(str::to_owned);
    let (own, options) =
        (choices.mention.span, choices.same_as.options.iter().map(|earlier| earlier.place.span));
    let own_entity = entity(own);
    let right: Vec<Span> = options
        .clone()
        .filter(|&earlier| own_entity.is_some() && entity(earlier) == own_entity)
        .collect();

    let is_renaming =
        !right.is_empty() && right.iter().all(|&earlier| last_word(earlier) != last_word(own));
    let weight = match choices.mention.role {
        Role::Pronoun => PRONOUN_WEIGHT,
        _ if options.map(key).any(|earlier| earlier == key(own)) => REPEAT_WEIGHT,
        _ if is_renaming => RENAMING_WEIGHT,
        _ => 1.0,
    };
    // A chain of pronouns passes its errors on, so a name is to be chosen where there is one.
    let is_name = |span: &Span| Pronoun::of(&span.of(&text.gold.text).to_lowercase()).is_none();
    let has_name = right.iter().any(is_name);
    let is_best = |earlier: &Antecedent| {
        right.contains(&earlier.place.span) && (is_name(&earlier.place.span) || !has_name)
    };
    example(&choices.same_as, is_best, weight)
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
