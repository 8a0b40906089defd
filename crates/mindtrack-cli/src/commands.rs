//! What each command does.

use std::path::Path;

use anyhow::{Result, bail};
use clap::CommandFactory;
use mindtrack::files::Model;
use mindtrack::{
    Builder, Document, Files, Format, Head, Input, Keyphrases, MindTrack, TopicMap, Topics, render,
};

use crate::args::{Args, Command, Common, Inputs, MapOptions};
use crate::batch::{Documents, Results};
use crate::documents::{self, Job};
use crate::output::{self, Output};
use crate::settings::{build, maybe};
use crate::{Failures, WrongCall, batch, input, live};

pub fn run(Args { command, common }: &Args) -> Result<Failures> {
    match command {
        Command::Map { inputs, format, about, options } => {
            let job = Maps { options, about: about.as_deref() };
            on_inputs(&job, options.apply(common.builder()?), inputs, *format, common)
        }
        Command::Keyphrases { inputs, top, diverse, format, clusters, first_token, head } => {
            let builder = head.apply(clusters.apply(common.builder()?)).diverse(*diverse);
            on_inputs(
                &TopKeyphrases(*top),
                maybe(builder, *first_token, Builder::first_token),
                inputs,
                *format,
                common,
            )
        }
        Command::Topics { inputs, top, clusters, representative, format } => {
            let builder =
                clusters.apply(common.builder()?).representative(*representative).lazy(true);
            on_inputs(&TopTopics(*top), builder, inputs, *format, common)
        }
        Command::Live { format, journal, options } => {
            live::run(format.unwrap_or_default(), journal.as_deref(), options, common)
        }
        Command::Heatmap { input, layer, head, no_pad, format } => {
            heatmap(input, Head::new(*layer, *head), !no_pad, *format, common).map(|()| 0)
        }
        Command::Fetch { folder } => fetch(&maybe(common.files(), folder.as_ref(), Files::folder)),
        Command::Completions { shell } => {
            let (mut output, mut script) =
                (Output::open(common.output.as_deref(), &[])?, Vec::new());
            clap_complete::generate(*shell, &mut Args::command(), "mindtrack", &mut script);
            output.write(&String::from_utf8(script)?)?;
            output.finish().map(|()| 0)
        }
    }
}

fn on_inputs<J: Job>(
    job: &J,
    builder: Builder,
    inputs: &Inputs,
    format: Option<Format>,
    common: &Common,
) -> Result<Failures> {
    let path = common.output.as_deref();
    if !inputs.batch {
        return documents::run(
            job,
            builder,
            &inputs.paths,
            output::format(format, path, J::FORMATS)?,
            common,
        );
    }
    if format.is_some_and(|format| format != Format::Json) {
        bail!(WrongCall("--batch writes JSON Lines; leave out --format".into()));
    }
    if let (None, Some(path)) = (format, path)
        && let Ok(named) = output::format(None, Some(path), &Format::ALL)
        && !matches!(named, Format::Json | Format::Tree)
    {
        bail!(WrongCall(format!("--batch writes JSON Lines, not {named}; end -o in .jsonl")));
    }
    let (output, engine) =
        (Output::open(path, &common.all_inputs(&inputs.paths))?, build(builder)?);
    // A missing model file fails the run once, and not every line.
    job.work(&engine, Document::default())?;
    batch::run(&inputs.paths, output, job, &engine)
}

struct Maps<'o> {
    options: &'o MapOptions,
    about: Option<&'o str>,
}

impl Job for Maps<'_> {
    type Result = TopicMap;
    const FORMATS: &'static [Format] = &Format::ALL;

    fn saved(&self, input: Input) -> Result<TopicMap, Document> {
        match input {
            Input::Map(map) => Ok(map),
            Input::Document(document) => Err(document),
        }
    }

    fn work(&self, engine: &MindTrack, document: Document) -> mindtrack::Result<TopicMap> {
        engine.map(document)
    }

    fn work_on_each<'a>(
        &self,
        engine: &MindTrack,
        documents: Documents<'a>,
    ) -> Results<'a, TopicMap> {
        Box::new(engine.map_batch(documents))
    }

    fn cut_down(&self, mut map: TopicMap, format: Format) -> mindtrack::Result<TopicMap> {
        if let Some(phrase) = self.about {
            map = mindtrack::about(&map, phrase)?;
        }
        // The other formats read the text to choose what they draw, and leave it out themselves.
        if self.options.no_transcript && format == Format::Json {
            map = map.without_transcript();
        }
        Ok(map)
    }

    fn draw(&self, map: &TopicMap, format: Format, is_to_stdout: bool) -> String {
        self.options.draw(map, format, is_to_stdout)
    }
}

impl MapOptions {
    pub fn draw(&self, map: &TopicMap, format: Format, is_to_stdout: bool) -> String {
        if format == Format::Html && !self.no_transcript && map.has_transcript() {
            let held = if map.about.is_some() { "part of the" } else { "the whole" };
            log::info!("the page holds {held} transcript; --no-transcript leaves it out");
        }
        self.drawing(is_to_stdout).draw(map, format)
    }
}

struct TopKeyphrases(usize);

impl Job for TopKeyphrases {
    type Result = Keyphrases;
    const FORMATS: &[Format] = &[Format::Tree, Format::Json];

    fn work(&self, engine: &MindTrack, document: Document) -> mindtrack::Result<Keyphrases> {
        engine.keyphrases(document, self.0)
    }

    fn work_on_each<'a>(
        &self,
        engine: &MindTrack,
        documents: Documents<'a>,
    ) -> Results<'a, Keyphrases> {
        Box::new(engine.keyphrases_batch(documents, self.0))
    }

    fn draw(&self, keyphrases: &Keyphrases, _: Format, _: bool) -> String {
        render::keyphrases_text(keyphrases)
    }
}

struct TopTopics(usize);

impl Job for TopTopics {
    type Result = Topics;
    const FORMATS: &[Format] = &[Format::Tree, Format::Json, Format::Dot, Format::Svg];

    fn work(&self, engine: &MindTrack, document: Document) -> mindtrack::Result<Topics> {
        engine.topics(document, self.0)
    }

    fn work_on_each<'a>(
        &self,
        engine: &MindTrack,
        documents: Documents<'a>,
    ) -> Results<'a, Topics> {
        Box::new(engine.topics_batch(documents, self.0))
    }

    fn draw(&self, topics: &Topics, format: Format, _: bool) -> String {
        match format {
            Format::Dot => render::topics_dot(topics),
            Format::Svg => render::topics_svg(topics),
            _ => render::topics_text(topics),
        }
    }
}

fn heatmap(
    path: &Path,
    head: Head,
    padded: bool,
    format: Option<Format>,
    common: &Common,
) -> Result<()> {
    let format = output::format(format, common.output.as_deref(), &[Format::Tree, Format::Svg])?;
    let mut output = Output::open(common.output.as_deref(), &common.all_inputs(&[path.into()]))?;
    let document = input::read(path)?.into_document();
    let heatmap = build(common.builder()?.lazy(true))?.heatmap(document.text(), head, padded)?;
    output.write(&if format == Format::Svg {
        render::heatmap_svg(&heatmap)
    } else {
        render::heatmap_text(&heatmap)
    })?;
    output.finish()
}

/// A model whose makers cannot be reached does not keep the others from being fetched.
fn fetch(files: &Files) -> Result<Failures> {
    let mut failures = 0;
    for model in Model::ALL {
        match files.fetch(model) {
            Ok(folder) => Output::Stdout.write(&format!(
                "{model}: {}\n",
                render::terminal_safe(&folder.to_string_lossy())
            ))?,
            Err(error) => {
                log::error!("{:#}", anyhow::Error::from(error));
                failures += 1;
            }
        }
    }
    Ok(failures)
}
