//! The environment, as a value that tests can make up.

use std::ffi::OsString;
use std::path::PathBuf;

/// An empty variable counts as an absent one.
pub(crate) struct Variables<'a> {
    pub lookup: &'a dyn Fn(&str) -> Option<OsString>,
    pub home: Option<PathBuf>,
}

impl Variables<'_> {
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        (self.lookup)(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let text = (self.lookup)(name)?.to_string_lossy().trim().to_owned();
        (!text.is_empty()).then_some(text)
    }

    /// Anything but a plain "no" counts, so that a misspelt "yes" never allows a download.
    pub fn is_set(&self, name: &str) -> bool {
        self.text(name).is_some_and(|value| {
            !["0", "false", "no", "off"].iter().any(|no| value.eq_ignore_ascii_case(no))
        })
    }

    /// The folder that holds every program's cache.
    pub fn user_cache(&self) -> Option<PathBuf> {
        self.path("XDG_CACHE_HOME").or(self.home.as_ref().map(|home| home.join(".cache")))
    }
}
