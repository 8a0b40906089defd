use mindtrack_chunk::check_opening;
use mindtrack_core::{Document, MapSentence, TopicMap, Turn};
use mindtrack_driver::{Analyst, Line};
use mindtrack_tree::{Assembler, Phrase, Update};

use crate::maps::{Finisher, map_sentence};
use crate::reading::check_length;
use crate::{Error, MindTrack, Preset, Result};

type Linked = Vec<(MapSentence, Vec<Phrase>)>;

/// A driver, whatever its preset.
type Feed = Box<dyn FnMut(Vec<Line>) -> Result<Linked> + Send>;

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
    assembler: Assembler,
    latest: Update,
    feed: Option<Feed>,
    finish: Option<Finisher>,
}

impl MindTrack {
    /// Starts following a conversation.
    pub fn tracker(&self) -> Tracker {
        Tracker {
            engine: self.clone(),
            document: Document::default(),
            assembler: self.assembler(),
            latest: Update::default(),
            feed: None,
            finish: None,
        }
    }

    fn feed(&self) -> Result<Feed> {
        match self.settings().preset {
            #[cfg(feature = "tuned")]
            Preset::Tuned => self.feed_of(mindtrack_tuned::links::Linker(self.tuned()?)),
            Preset::Paper => self.feed_of(self.paper_linker()),
        }
    }

    fn feed_of(
        &self,
        linker: impl Analyst<Conclusion = Vec<Phrase>> + Send + 'static,
    ) -> Result<Feed> {
        let mut driver = self.driver(linker, self.resources.pool.current_num_threads())?;
        Ok(Box::new(move |lines| {
            let mut linked = Vec::new();
            driver.feed::<Error>(lines, |noted, phrases| {
                linked.push((map_sentence(&noted.line), phrases));
                Ok(())
            })?;
            Ok(linked)
        }))
    }
}

impl Tracker {
    /// Adds a turn, and says what it changed. A turn that is refused is not added.
    pub fn push(&mut self, turn: Turn) -> Result<Update> {
        self.extend([turn]).map(|mut updates| updates.remove(0))
    }

    /// Adds many turns at the speed of a file, and says what each changed.
    pub fn extend(&mut self, turns: impl IntoIterator<Item = Turn>) -> Result<Vec<Update>> {
        let turns: Vec<Turn> = turns.into_iter().collect();
        let known = self.document.text();
        check_length(known.len() + turns.iter().map(|turn| turn.text.len() + 1).sum::<usize>())?;
        check_opening(known, turns.iter().map(|turn| turn.text.as_str()))?;
        let first = self.document.turns().len();
        turns.into_iter().for_each(|turn| self.document.push(turn));

        let resources = std::sync::Arc::clone(&self.engine.resources);
        let mut linked = resources.pool.install(|| self.link_from(first))?.into_iter().peekable();
        let turns = self.document.turns().iter().enumerate().skip(first);
        let updates = turns.map(|(number, turn)| {
            let own =
                std::iter::from_fn(|| linked.next_if(|(sentence, _)| sentence.turn == number));
            let mut update =
                self.assembler.push_turn(self.document.text(), own.collect(), &self.latest);
            (update.turn, update.speaker, update.seconds) =
                (number, turn.speaker.clone(), turn.seconds);
            self.latest.clone_from(&update);
            update
        });
        Ok(updates.collect())
    }

    /// If the model fails, its window is given up, and the next turn starts a new one.
    fn link_from(&mut self, turn: usize) -> Result<Linked> {
        if self.finish.is_none() {
            self.finish = Some(self.engine.finisher()?);
        }
        let lines = self.engine.lines_from(&self.document, turn, self.assembler.is_empty())?;
        let mut feed = self.feed.take().map_or_else(|| self.engine.feed(), Ok)?;
        let linked = feed(lines)?;
        self.feed = Some(feed);
        Ok(linked)
    }

    /// The map of the conversation so far.
    pub fn map(&self) -> TopicMap {
        self.finish
            .as_ref()
            .map_or_else(TopicMap::default, |finish| finish.map(&self.document, &self.assembler))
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
