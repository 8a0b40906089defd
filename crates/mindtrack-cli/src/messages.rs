//! Messages and progress, on standard error.

use std::io::Write;
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use log::{Level, LevelFilter, Metadata, Record};
use mindtrack::files::Progress;
use mindtrack::render::terminal_safe;

/// Draws only on a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("mindtrack")
    }

    fn log(&self, record: &Record<'_>) {
        let kind = match record.level() {
            _ if !self.enabled(record.metadata()) => return,
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        let message = record.args().to_string();
        // With standard error closed there is nobody to tell.
        let _ = above_bars(|| {
            writeln!(std::io::stderr(), "mindtrack: {kind}{}", terminal_safe(&message))
        });
    }

    fn flush(&self) {}
}

pub fn start() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

/// Runs `write` with the bars out of its way.
pub fn above_bars<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}

/// A bar that is cleared when it is dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template)
        .expect("the templates are sound")
        .progress_chars("━╸ ");
    BARS.add(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
}

pub fn download_bar() -> impl Fn(Progress<'_>) + Send + Sync {
    let current = std::sync::Mutex::new(None);
    move |progress| {
        let Ok(mut current) = current.lock() else { return };
        let bar = current.get_or_insert_with(|| bar("{msg} {wide_bar} {bytes}/{total_bytes}"));
        bar.set_message(progress.file.to_owned());
        bar.set_length(progress.total.unwrap_or(progress.bytes));
        bar.set_position(progress.bytes);
        current.take_if(|_| progress.total == Some(progress.bytes));
    }
}
