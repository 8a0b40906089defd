//! The command line.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};
use mindtrack::{
    Backend, Clustering, Device, FirstToken, Format, Grammar, Grouping, Keep, Precision, Preset,
    Representative,
};

const PAPER: &str = "With --preset paper";

/// Turns a conversation or article into a topic map: what each sentence is about, where that topic
/// came from, and how they relate. Your text never leaves this machine.
#[derive(Parser)]
#[command(name = "mindtrack", version, after_help = "Exit status: 0 done, 1 failed, 2 wrong call.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw the topic map of a transcript or article, or draw a saved map again
    Map {
        #[command(flatten)]
        inputs: Inputs,
        /// The default is the tree, or what the extension of -o says
        #[arg(long, ignore_case = true, value_parser = formats(&Format::ALL.map(Format::name)))]
        format: Option<Format>,
        /// Keep only the threads, concepts and points on this thing, under any of its names
        #[arg(long, value_name = "PHRASE", value_parser = NonEmptyStringValueParser::new())]
        about: Option<String>,
        #[command(flatten)]
        options: MapOptions,
    },
    /// List a text's keyphrases, best first
    Keyphrases {
        #[command(flatten)]
        inputs: Inputs,
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 10)]
        top: usize,
        /// List one phrase for each topic
        #[arg(long)]
        diverse: bool,
        /// The default is text, or what the extension of -o says
        #[arg(long, ignore_case = true, value_parser = formats(&["text", "json"]))]
        format: Option<Format>,
        #[command(flatten)]
        clusters: Clusters,
        /// Start with the paper's pad, or zero the first token as its baseline does [default: pad]
        #[arg(long, value_name = "pad|zero", help_heading = PAPER)]
        first_token: Option<FirstToken>,
        #[command(flatten)]
        head: KeyphraseHead,
    },
    /// Group a text's phrases into topics and rank them, by TopicRank and without GPT-2
    Topics {
        #[command(flatten)]
        inputs: Inputs,
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 10)]
        top: usize,
        #[command(flatten)]
        clusters: Clusters,
        /// Which phrase stands for a topic
        #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Representative>(Representative::NAMES))]
        representative: Representative,
        /// The default is text, or what the extension of -o says
        #[arg(long, ignore_case = true, value_parser = formats(&["text", "json", "dot", "svg"]))]
        format: Option<Format>,
    },
    /// Follow a conversation on standard input, one turn a line; -o gets the map at the end
    Live {
        /// How each turn's update is written [default: text]
        #[arg(long, ignore_case = true, value_parser = formats(&["text", "json"]))]
        format: Option<Format>,
        /// Resume from the turns saved in this file, and add each new one to it
        #[arg(long, value_name = "FILE")]
        journal: Option<PathBuf>,
        #[command(flatten)]
        options: MapOptions,
    },
    /// Draw one head's attention over the start of a text
    Heatmap {
        /// A file, or - for standard input
        input: PathBuf,
        /// The layer, from 1
        #[arg(long, value_name = "L", default_value_t = 11)]
        layer: usize,
        /// The head within it, from 1
        #[arg(long, value_name = "H", default_value_t = 1)]
        head: usize,
        /// Leave out the full stop that the paper puts first
        #[arg(long)]
        no_pad: bool,
        /// The default is text, or what the extension of -o says
        #[arg(long, ignore_case = true, value_parser = formats(&["text", "svg"]))]
        format: Option<Format>,
    },
    /// Put the model files in the cache, or in a folder for a machine without a network, and
    /// replace damaged ones
    Fetch {
        /// The folder; the default is that of --models, else the cache
        folder: Option<PathBuf>,
    },
    /// Print the script that completes mindtrack's arguments in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct Inputs {
    /// Text, Markdown, WebVTT, SRT, Whisper JSON or Word files, or - for standard input
    #[arg(
        value_name = "INPUT",
        required_unless_present = "batch",
        default_value_if("batch", "true", "-")
    )]
    pub paths: Vec<PathBuf>,
    /// Read JSON Lines of {"id", "text"} or {"id", "turns"}, and write a line of JSON for each
    #[arg(long)]
    pub batch: bool,
}

#[derive(clap::Args)]
pub struct MapOptions {
    /// How many phrases of each sentence are kept, besides their sources
    #[arg(long, value_name = "N|all", default_value = "3")]
    pub per_sentence: Keep,
    /// The most topics and concepts in the overview, whose points grow in step; JSON always holds all
    #[arg(long, value_name = "N|all", default_value = "40")]
    pub max_nodes: Keep,
    /// Which phrases become one node
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Grouping>(Grouping::NAMES))]
    pub group: Grouping,
    /// Quote no sentences: leave out points, long headings, and the text of a page or of JSON
    #[arg(long)]
    pub no_transcript: bool,
    /// What a relation phrase looks like, as a pattern over tags
    #[arg(long, value_name = "PATTERN")]
    pub relations: Option<Grammar>,
    #[command(flatten)]
    pub head: KeyphraseHead,
    /// The layer that chooses sources [default: 11]
    #[arg(long, value_name = "L", help_heading = PAPER)]
    pub source_layer: Option<usize>,
    /// The head that chooses sources [default: 10]
    #[arg(long, value_name = "H", help_heading = PAPER)]
    pub source_head: Option<usize>,
    /// The layer that chooses relations [default: 11]
    #[arg(long, value_name = "L", help_heading = PAPER)]
    pub relation_layer: Option<usize>,
    /// The head that chooses relations [default: 1]
    #[arg(long, value_name = "H", help_heading = PAPER)]
    pub relation_head: Option<usize>,
}

#[derive(clap::Args)]
pub struct KeyphraseHead {
    /// The layer that scores keyphrases [default: 11]
    #[arg(long, value_name = "L", help_heading = PAPER)]
    pub layer: Option<usize>,
    /// The head that scores keyphrases [default: 1]
    #[arg(long, value_name = "H", help_heading = PAPER)]
    pub head: Option<usize>,
}

#[derive(clap::Args)]
pub struct Clusters {
    /// What puts two phrases in one topic
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Clustering>(Clustering::NAMES))]
    pub clustering: Clustering,
    /// Which senses of a word WordNet clustering follows: all, or the one that fits its context
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub senses: Senses,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Senses {
    #[default]
    All,
    Context,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For every command")]
pub struct Common {
    /// Write to this file, whole or not at all; or, for each input, to a file in this folder
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Fitted scorers on many heads, or the MindTrack paper exactly
    #[arg(long, global = true, default_value_t, ignore_case = true, value_parser = named::<Preset>(Preset::NAMES))]
    pub preset: Preset,
    /// Phrases to leave out, one a line
    #[arg(long, global = true, value_name = "FILE")]
    pub stop: Option<PathBuf>,
    /// Phrases to keep whole, one a line: `name`, or `name = alias, alias`
    #[arg(long, global = true, value_name = "FILE")]
    pub terms: Option<PathBuf>,
    /// What a candidate phrase looks like, as a pattern over tags such as '<ADJ>*<NOUN|PROPN>+'
    #[arg(long, global = true, value_name = "PATTERN")]
    pub candidates: Option<Grammar>,
    /// The numbers that GPT-2 multiplies: auto picks the fastest, and bf16 and f16 need the feature libtorch
    #[arg(long, global = true, default_value = "auto", ignore_case = true, value_parser = named::<Precision>(&["auto", "f32", "bf16", "f16", "int8"]))]
    pub precision: Precision,
    /// Which implementation of GPT-2 runs; libtorch needs a build with that feature
    #[arg(long, global = true, default_value = "auto", ignore_case = true, value_parser = named::<Backend>(&["auto", "rust", "libtorch"]))]
    pub backend: Backend,
    /// Where GPT-2 runs; cuda needs a build with the feature libtorch
    #[arg(long, global = true, value_name = "auto|cpu|cuda[:N]", default_value = "auto")]
    pub device: Device,
    /// How many threads work [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Look for model files in this folder first
    #[arg(long, global = true, value_name = "FOLDER")]
    pub models: Option<PathBuf>,
    /// Another checkpoint of the GPT-2 family, for the paper preset
    #[arg(long, global = true, value_name = "FOLDER")]
    pub checkpoint: Option<PathBuf>,
    /// Never download a model file
    #[arg(long, global = true)]
    pub offline: bool,
}

/// Parses one of `names`, which the help and the completions list.
fn named<T>(names: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// Plain text for a terminal is [`Format::Tree`], whatever the command calls it.
fn formats(names: &[&'static str]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(names).map(|name| name.parse().unwrap_or(Format::Tree))
}
