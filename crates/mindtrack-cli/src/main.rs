//! The `mindtrack` command. It uses only the public API of the `mindtrack` crate.

mod args;
mod batch;
mod commands;
mod documents;
mod input;
mod journal;
mod live;
mod messages;
mod output;
mod record;
mod settings;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

/// A call that asks for something impossible, as opposed to one that failed.
#[derive(Debug)]
struct WrongCall(String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// How many documents or turns failed. Each was reported when it did.
type Failures = usize;

fn main() -> ExitCode {
    let args = args::Args::parse();
    messages::start();
    match commands::run(&args) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::from(if is_wrong_call(&error) { 2 } else { 1 })
        }
    }
}

/// Whether the reader of the output has all it wants, as with `| head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn is_wrong_call(error: &anyhow::Error) -> bool {
    error.is::<WrongCall>()
        || matches!(error.downcast_ref(), Some(mindtrack::Error::NoSuchHead { .. }))
}
