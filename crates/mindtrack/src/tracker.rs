use std::sync::Arc;

use mindtrack_chunk::check_opening;
use mindtrack_core::{Document, TopicMap, Turn};
use mindtrack_driver::Driver;
use mindtrack_outline::SteadyTopic;
use mindtrack_topicrank::WordNet;
use mindtrack_tree::{Assembler, Update};

use crate::maps::finish;
use crate::presets::MapParts;
use crate::reading::check_length;
use crate::{Error, MindTrack, Result};

/// Follows a conversation as it runs. A turn costs the same however long the conversation is, and
/// the map is the one that [`MindTrack::map`] gives for the same turns.
///
/// ```
/// use mindtrack::{MindTrack, Turn};
///
/// let engine = MindTrack::new()?;
/// let mut meeting = engine.tracker();
/// let update = meeting.push(Turn::spoken("Ana", "The launch depends on the battery."))?;
/// println!("now on: {:?}", update.topic);
///
/// // To resume in another process, save the turns and replay them.
/// let saved: Vec<Turn> = meeting.turns().collect();
/// let mut resumed = engine.tracker();
/// resumed.extend(saved)?;
/// assert_eq!(resumed.map().nodes, meeting.map().nodes);
/// # Ok::<(), mindtrack::Error>(())
/// ```
pub struct Tracker {
    engine: MindTrack,
    document: Document,
    /// None until the first turn, which may have to load models.
    follower: Option<Box<dyn Follow>>,
}

impl MindTrack {
    /// Starts following a conversation.
    pub fn tracker(&self) -> Tracker {
        Tracker { engine: self.clone(), document: Document::default(), follower: None }
    }
}

impl Tracker {
    /// Adds a turn, and says what it changed. After an error the turn is not added, so it
    /// may be pushed again.
    pub fn push(&mut self, turn: Turn) -> Result<Update> {
        self.extend([turn]).map(|mut updates| updates.remove(0))
    }

    /// Adds many turns at the speed of a file, and says what each changed. After an error, none of
    /// them is added.
    pub fn extend(&mut self, turns: impl IntoIterator<Item = Turn>) -> Result<Vec<Update>> {
        let turns: Vec<Turn> = turns.into_iter().collect();
        let known = self.document.text();
        check_length(known.len() + turns.iter().map(|turn| turn.text.len() + 1).sum::<usize>())?;
        check_opening(known, turns.iter().map(|turn| turn.text.as_str()))?;
        let first = self.document.turns().len();
        turns.into_iter().for_each(|turn| self.document.push(turn));
        let updates = self.follow_from(first);
        updates.inspect_err(|_| self.document.truncate(first))
    }

    fn follow_from(&mut self, turn: usize) -> Result<Vec<Update>> {
        let Self { engine, document, follower } = self;
        engine.resources.pool.install(|| {
            let known =
                follower.take().map_or_else(|| engine.resources.method.follower(engine), Ok)?;
            follower.insert(known).follow(engine, document, turn)
        })
    }

    /// The map of the conversation so far.
    pub fn map(&self) -> TopicMap {
        self.follower
            .as_ref()
            .map_or_else(TopicMap::default, |known| known.map(self.document.text()))
    }

    /// The turns so far, which are all that need be saved to resume.
    pub fn turns(&self) -> impl Iterator<Item = Turn> + '_ {
        self.document.to_turns()
    }
}

impl std::fmt::Debug for Tracker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tracker")
            .field("turns", &self.document.turns().len())
            .finish_non_exhaustive()
    }
}

/// A [`Follower`], whatever its preset.
pub(crate) trait Follow: Send {
    /// Reads the turns of `document` from `first` on. After an error it has kept none of them.
    fn follow(
        &mut self,
        engine: &MindTrack,
        document: &Document,
        first: usize,
    ) -> Result<Vec<Update>>;

    fn map(&self, text: &str) -> TopicMap;
}

/// All that is known of a conversation, besides its turns.
pub(crate) struct Follower<P: MapParts> {
    preset: P,
    /// If the model fails, its window is given up, and the next turn starts a new one.
    driver: Option<Driver<P::Analyst>>,
    assembler: Assembler,
    themes: P::Themes,
    topic: SteadyTopic,
    synonyms: Option<Arc<WordNet>>,
}

impl<P: MapParts> Follower<P> {
    pub fn new(preset: P, engine: &MindTrack) -> Result<Self> {
        let driver = Some(Self::driver(&preset, engine)?);
        let (assembler, themes) = preset.start(engine.settings().per_sentence);
        let (topic, synonyms) = (SteadyTopic::default(), engine.resources.synonyms()?);
        Ok(Self { preset, driver, assembler, themes, topic, synonyms })
    }

    fn driver(preset: &P, engine: &MindTrack) -> Result<Driver<P::Analyst>> {
        engine.driver(preset.analyst(), engine.resources.pool.current_num_threads())
    }
}

impl<P: MapParts> Follow for Follower<P> {
    fn follow(
        &mut self,
        engine: &MindTrack,
        document: &Document,
        first: usize,
    ) -> Result<Vec<Update>> {
        let lines = engine.lines_from(document, first, self.assembler.is_empty())?;
        let mut driver =
            self.driver.take().map_or_else(|| Self::driver(&self.preset, engine), Ok)?;
        let mut read = Vec::new();
        driver.feed::<Error>(lines, |noted, conclusion| {
            read.push((noted.line.map_sentence(), conclusion));
            Ok(())
        })?;
        self.driver = Some(driver);

        let mut read = read.into_iter().peekable();
        let updates = document.turns().iter().enumerate().skip(first).map(|(number, turn)| {
            let own = std::iter::from_fn(|| read.next_if(|(sentence, _)| sentence.turn == number));
            let own = own
                .map(|(sentence, conclusion)| (sentence, P::divide(conclusion, &mut self.themes)));
            let text = &document.text()[..turn.span.end];
            let mut update = self.assembler.push_turn(text, own.collect());
            self.topic.follow(&self.assembler, text, &self.themes, &mut update);
            (update.turn, update.speaker, update.seconds) =
                (number, turn.speaker.clone(), turn.seconds);
            update
        });
        Ok(updates.collect())
    }

    fn map(&self, text: &str) -> TopicMap {
        finish(text, &self.assembler, &self.themes, self.synonyms.as_deref())
    }
}
