//! Runs a command on one file or on several.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mindtrack::render::{json_line, terminal_safe};
use mindtrack::{Builder, Document, Format, Input, MindTrack};
use serde::Serialize;

use crate::args::Common;
use crate::batch::{Answer, Documents, Results};
use crate::output::Output;
use crate::{Failures, WrongCall, input, messages, settings};

/// What a command makes of one input.
pub trait Job {
    type Result: Serialize;
    const FORMATS: &[Format];

    /// The result, if the input is one that was saved.
    fn saved(&self, input: Input) -> Result<Self::Result, Document> {
        Err(input.into_document())
    }

    fn work(&self, engine: &MindTrack, document: Document) -> mindtrack::Result<Self::Result>;

    fn work_on_each<'a>(
        &self,
        engine: &MindTrack,
        documents: Documents<'a>,
    ) -> Results<'a, Self::Result>;

    /// The part of a result that is to be written in `format`.
    fn cut_down(&self, result: Self::Result, _format: Format) -> mindtrack::Result<Self::Result> {
        Ok(result)
    }

    fn draw(&self, result: &Self::Result, format: Format, is_to_stdout: bool) -> String;
}

/// A job, and an engine that is built once an input needs it.
struct Worker<'a, J> {
    job: &'a J,
    builder: Builder,
    engine: Option<MindTrack>,
}

impl<J: Job> Worker<'_, J> {
    /// None if this input failed, which is then reported. An error would befall every input.
    fn result(&mut self, path: &Path, format: Format) -> Result<Option<J::Result>> {
        let result = match input::read(path).map(|input| self.job.saved(input)) {
            Err(error) => Err(error),
            Ok(Ok(saved)) => Ok(saved),
            Ok(Err(document)) => {
                let engine =
                    self.engine.take().map_or_else(|| settings::build(self.builder.clone()), Ok)?;
                let bar = messages::bar("{msg} {wide_bar} {percent}%")
                    .with_message(terminal_safe(&input::name(path)).into_owned());
                let watched = self.engine.insert(engine).watched(move |progress| {
                    bar.set_length(progress.total as u64);
                    bar.set_position(progress.done as u64);
                    ControlFlow::Continue(())
                });
                match self.job.work(&watched, document) {
                    Err(
                        error @ (mindtrack::Error::NoSuchHead { .. } | mindtrack::Error::Files(_)),
                    ) => bail!(error),
                    result => result.with_context(|| input::name(path)),
                }
            }
        };
        let result = result.and_then(|result| {
            self.job.cut_down(result, format).with_context(|| input::name(path))
        });
        Ok(result.inspect_err(|error| log::error!("{error:#}")).ok())
    }
}

pub fn run(
    job: &impl Job,
    builder: Builder,
    paths: &[PathBuf],
    format: Format,
    common: &Common,
) -> Result<Failures> {
    let (mut worker, inputs, mut failures) =
        (Worker { job, builder, engine: None }, common.all_inputs(paths), 0);
    for (target, paths) in targets(paths, format, common.output.as_deref())? {
        let (mut output, mut written) = (Output::open(target.as_deref(), &inputs)?, 0);
        for path in paths {
            let Some(result) = worker.result(path, format)? else { continue };
            let name = input::name(path);
            output.write(&match (format, paths.len()) {
                (Format::Json, 1) => json_line(&result)?,
                (Format::Json, _) => json_line(&Answer { id: name, result })?,
                (_, 1) => job.draw(&result, format, output.is_stdout()),
                _ => {
                    let gap = if written > 0 { "\n" } else { "" };
                    format!(
                        "{gap}==> {} <==\n{}",
                        terminal_safe(&name),
                        job.draw(&result, format, output.is_stdout())
                    )
                }
            })?;
            written += 1;
        }
        if written > 0 {
            output.finish()?;
        }
        failures += paths.len() - written;
    }
    Ok(failures)
}

/// An output, and the inputs whose results it takes.
type Target<'a> = (Option<PathBuf>, &'a [PathBuf]);

fn targets<'a>(
    paths: &'a [PathBuf],
    format: Format,
    output: Option<&Path>,
) -> Result<Vec<Target<'a>>> {
    let Some(folder) = output.filter(|output| output.is_dir()) else {
        if paths.len() > 1 && !matches!(format, Format::Tree | Format::Json) {
            bail!(WrongCall(format!(
                "one {format} file cannot hold several results; give -o a folder that exists"
            )));
        }
        return Ok(vec![(output.map(Path::to_path_buf), paths)]);
    };
    let mut names = HashSet::new();
    let target = |path: &'a [PathBuf]| {
        let stem =
            path[0].file_stem().filter(|_| !input::is_stdin(&path[0])).unwrap_or("stdin".as_ref());
        let target = folder.join(stem).with_added_extension(format.extensions()[0]);
        if !names.insert(target.clone()) {
            bail!(WrongCall(format!(
                "two inputs would both be written to {}; rename one",
                target.display()
            )));
        }
        Ok((Some(target), path))
    };
    paths.chunks(1).map(target).collect()
}
