//! The topic graph and its PageRank (Nokkeaw and Kongkachandra, equations 1 to 3).

/// The graph is complete for a text with at most this many occurrences of candidates, in at most
/// [`EXACT_TOPICS`] topics. That is about 40,000 words of prose.
pub const EXACT_OCCURRENCES: usize = 12_000;

/// See [`EXACT_OCCURRENCES`].
pub const EXACT_TOPICS: usize = 5_000;

/// In a larger text, occurrences further apart than this many words add nothing to an edge.
pub const CUT_OFF_WORDS: usize = 200;

const DAMPING: f64 = 0.85;
/// The error shrinks by [`DAMPING`] or better each round, so the rounds always suffice.
const TOLERANCE: f64 = 1e-9;
const MAX_ROUNDS: usize = 200;

/// One place where a topic is mentioned.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Occurrence {
    /// How many words of the text come before it.
    pub position: usize,
    pub topic: usize,
}

/// An undirected, weighted graph of topics.
pub(crate) struct Graph {
    /// Each topic's edges to the topics numbered before it.
    rows: Vec<Vec<(u32, f32)>>,
}

impl Graph {
    /// `occurrences` are in the order of their positions.
    pub fn new(topics: usize, occurrences: &[Occurrence]) -> Self {
        let is_exact = occurrences.len() <= EXACT_OCCURRENCES && topics <= EXACT_TOPICS;
        let reach = if is_exact { usize::MAX } else { CUT_OFF_WORDS };
        let mut positions = vec![Vec::new(); topics];
        occurrences.iter().for_each(|here| positions[here.topic].push(here.position));

        let mut weights = vec![0.0_f64; topics];
        let mut neighbours = Vec::new();
        let rows = positions.iter().enumerate().map(|(topic, positions)| {
            for &position in positions {
                let from =
                    occurrences.partition_point(|o| o.position < position.saturating_sub(reach));
                let to =
                    occurrences.partition_point(|o| o.position <= position.saturating_add(reach));
                for other in occurrences[from..to].iter().filter(|other| other.topic < topic) {
                    if weights[other.topic] == 0.0 {
                        neighbours.push(other.topic);
                    }
                    // Two candidates at one position count as neighbours.
                    weights[other.topic] += 1.0 / position.abs_diff(other.position).max(1) as f64;
                }
            }
            let edge = |other: usize| (other as u32, std::mem::take(&mut weights[other]) as f32);
            neighbours.drain(..).map(edge).collect()
        });
        Self { rows: rows.collect() }
    }

    /// Each edge once: its two topics and its weight.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(a, row)| row.iter().map(move |&(b, weight)| (a, b as usize, weight)))
    }

    /// For each topic *i*, Σⱼ *W*ⱼᵢ `values[j]`.
    fn spread(&self, values: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; values.len()];
        self.edges().for_each(|(a, b, weight)| {
            sums[a] += f64::from(weight) * values[b];
            sums[b] += f64::from(weight) * values[a];
        });
        sums
    }

    /// *S*ᵢ = (1 − λ) + λ Σⱼ *W*ⱼᵢ *S*ⱼ / Σₖ *W*ⱼₖ.
    pub fn page_rank(&self) -> Vec<f32> {
        let mut scores = vec![1.0; self.rows.len()];
        let totals = self.spread(&scores);
        for _ in 0..MAX_ROUNDS {
            let share =
                |(score, &total): (&f64, &f64)| if total > 0.0 { score / total } else { 0.0 };
            let shares: Vec<_> = scores.iter().zip(&totals).map(share).collect();
            let mut is_settled = true;
            for (score, votes) in scores.iter_mut().zip(self.spread(&shares)) {
                let next = (1.0 - DAMPING) + DAMPING * votes;
                is_settled &= (next - *score).abs() <= TOLERANCE * next;
                *score = next;
            }
            if is_settled {
                break;
            }
        }
        scores.into_iter().map(|score| score as f32).collect()
    }
}
