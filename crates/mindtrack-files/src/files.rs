//! The order in which places are tried.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fmt};

use crate::model::{HUB, NLPRULE_FILE, Source};
use crate::store::{State, Store};
use crate::{Error, Model};

/// How far one download has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The model that it belongs to.
    pub model: Model,
    /// The name of the file being downloaded.
    pub file: &'a str,
    /// The bytes received so far. Each download first reports 0.
    pub bytes: u64,
    /// The size of the download, if the server gave one.
    pub total: Option<u64>,
}

type OnProgress = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// Finds model files: in a named folder, else in the cache, else by downloading them.
///
/// The folder and the cache have one layout: `gpt2/`, `nlprule/` and `wordnet/`.
#[derive(Clone)]
pub struct Files {
    folder: Option<PathBuf>,
    cache: Option<PathBuf>,
    offline: bool,
    hub: String,
    #[cfg_attr(not(feature = "download"), allow(dead_code))]
    on_progress: Option<OnProgress>,
}

impl Default for Files {
    /// Takes its settings from the [environment](crate).
    fn default() -> Self {
        Self::from_variables(|name| env::var_os(name), env::home_dir())
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files")
            .field("folder", &self.folder)
            .field("cache", &self.cache)
            .field("offline", &self.offline)
            .finish_non_exhaustive()
    }
}

impl Files {
    fn from_variables(lookup: impl Fn(&str) -> Option<OsString>, home: Option<PathBuf>) -> Self {
        let variable = |name| lookup(name).filter(|value| !value.is_empty());
        let path = |name| variable(name).map(PathBuf::from);
        // Anything but a plain "no" counts, so that a misspelt "yes" never allows a download.
        let is_set = |name| {
            variable(name).is_some_and(|value| {
                !["0", "false", "no", "off"].iter().any(|no| value.eq_ignore_ascii_case(no))
            })
        };
        let user_cache = path("XDG_CACHE_HOME").or(home.map(|home| home.join(".cache")));
        Self {
            folder: path("MINDTRACK_MODELS"),
            cache: path("MINDTRACK_CACHE").or(user_cache.map(|cache| cache.join("mindtrack"))),
            offline: is_set("MINDTRACK_OFFLINE") || is_set("HF_HUB_OFFLINE"),
            hub: variable("HF_ENDPOINT").map_or(HUB.into(), |hub| hub.to_string_lossy().into()),
            on_progress: None,
        }
    }

    /// Looks in this folder first. Only [`fetch`](Self::fetch) writes to it.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Uses this folder as the cache.
    pub fn cache(self, cache: impl Into<PathBuf>) -> Self {
        Self { cache: Some(cache.into()), ..self }
    }

    /// Forbids downloads. `false` changes nothing, so it cannot undo `MINDTRACK_OFFLINE`.
    pub fn offline(self, offline: bool) -> Self {
        Self { offline: self.offline || offline, ..self }
    }

    /// Calls `callback` as a download starts and whenever more of it arrives. Downloads are also
    /// logged, at the level `info`.
    pub fn on_progress(self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(callback)), ..self }
    }

    /// The folder that holds GPT-2's `config.json`, `tokenizer.json` and `model.safetensors`.
    pub fn gpt2(&self) -> Result<PathBuf, Error> {
        self.find(Model::Gpt2)
    }

    /// The path of nlprule's `en_tokenizer.bin`.
    pub fn nlprule(&self) -> Result<PathBuf, Error> {
        Ok(self.find(Model::Nlprule)?.join(NLPRULE_FILE))
    }

    /// The folder that holds WordNet's `data.*`, `index.*` and `*.exc`.
    pub fn wordnet(&self) -> Result<PathBuf, Error> {
        self.find(Model::WordNet)
    }

    /// The folder that holds a model, downloaded into the cache if need be.
    ///
    /// A file of the wrong size is an error, as is a named folder that holds half of the model.
    pub fn find(&self, model: Model) -> Result<PathBuf, Error> {
        self.find_sources(model, &model.sources(&self.hub))
    }

    /// Puts a model in the named folder, or else in the cache, and returns the model's folder.
    ///
    /// Absent and damaged files are copied from the cache if it has them, and else downloaded.
    pub fn fetch(&self, model: Model) -> Result<PathBuf, Error> {
        self.fetch_sources(model, &model.sources(&self.hub))
    }

    pub(crate) fn find_sources(&self, model: Model, sources: &[Source]) -> Result<PathBuf, Error> {
        if let Some(folder) = &self.folder {
            if !folder.is_dir() {
                return Err(Error::NoFolder(folder.clone()));
            }
            let store = Store::new(folder, model);
            if store.count(sources)? > 0 {
                for source in sources {
                    if let Some(part) = store.lacks(source)? {
                        let reason = "only `mindtrack fetch` adds to a named folder";
                        return Err(store.missing(source, part, reason));
                    }
                }
                return Ok(store.folder);
            }
            log::info!("{model} is not in {}; trying the cache", folder.display());
        }
        let cache = Store::new(self.cache.as_ref().ok_or(Error::NoCache)?, model);
        cache.count(sources)?;
        sources.iter().try_for_each(|source| self.download_if_lacking(&cache, source))?;
        Ok(cache.folder)
    }

    pub(crate) fn fetch_sources(&self, model: Model, sources: &[Source]) -> Result<PathBuf, Error> {
        let root = self.folder.as_ref().or(self.cache.as_ref()).ok_or(Error::NoCache)?;
        let store = Store::new(root, model);
        for source in sources {
            if let Some(cache) = &self.cache {
                copy_if_lacking(&Store::new(cache, model), &store, source)?;
            }
            self.download_if_lacking(&store, source)?;
        }
        Ok(store.folder)
    }

    fn download_if_lacking(&self, store: &Store, source: &Source) -> Result<(), Error> {
        let Some(part) = store.lacks(source)? else { return Ok(()) };
        #[cfg(feature = "download")]
        if !self.offline {
            return crate::download::download(store, source, &|progress| {
                self.on_progress.iter().for_each(|callback| callback(progress));
            });
        }
        Err(match store.state(part)? {
            State::Damaged { bytes } => store.damaged(source, part, bytes),
            _ if self.offline => store.missing(source, part, "offline mode forbids a download"),
            _ => store.missing(source, part, "this build lacks the feature `download`"),
        })
    }
}

fn copy_if_lacking(from: &Store, to: &Store, source: &Source) -> Result<(), Error> {
    if to.lacks(source)?.is_none() || from.lacks(source)?.is_some() {
        return Ok(());
    }
    let writer = to.writer()?;
    for part in &source.parts {
        let path = from.folder.join(part.name);
        let file = File::open(&path).map_err(Error::at(&path))?;
        writer.put(part, file).map_err(Error::at(&to.folder))?;
    }
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests {
    use std::path::Path;

    use super::*;

    /// Settings that owe nothing to the environment of the test run.
    pub fn files_with(variables: &[(&str, &str)]) -> Files {
        let lookup = |name: &str| variables.iter().find(|v| v.0 == name).map(|v| v.1.into());
        Files::from_variables(lookup, Some("/home/ana".into()))
    }

    #[test]
    fn the_cache_is_where_the_variables_say() {
        let cache = |variables: &[_]| files_with(variables).cache.unwrap();
        assert_eq!(cache(&[("XDG_CACHE_HOME", "")]), Path::new("/home/ana/.cache/mindtrack"));
        assert_eq!(cache(&[("XDG_CACHE_HOME", "/x")]), Path::new("/x/mindtrack"));
        assert_eq!(cache(&[("XDG_CACHE_HOME", "/x"), ("MINDTRACK_CACHE", "/m")]), Path::new("/m"));
        assert_eq!(files_with(&[("MINDTRACK_MODELS", "/f")]).folder, Some("/f".into()));
        assert!(matches!(Files::from_variables(|_| None, None).gpt2(), Err(Error::NoCache)));
    }

    #[test]
    fn either_variable_forbids_downloads_for_good() {
        for name in ["MINDTRACK_OFFLINE", "HF_HUB_OFFLINE"] {
            for (value, offline) in [("1", true), ("TRUE", true), ("0", false), ("", false)] {
                assert_eq!(files_with(&[(name, value)]).offline(false).offline, offline);
            }
        }
    }

    #[test]
    fn a_missing_model_says_what_where_and_how() {
        let cache = tempfile::tempdir().unwrap();
        let files = files_with(&[("HF_ENDPOINT", "https://mirror.example/")]).cache(cache.path());
        let message = files.offline(true).gpt2().unwrap_err().to_string();
        let path = cache.path().join("gpt2").join("config.json").display().to_string();
        for fact in ["GPT-2", &path, "mindtrack fetch", "https://mirror.example/openai-community/"]
        {
            assert!(message.contains(fact), "{message}");
        }
        assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_misspelt_folder_is_an_error_and_not_a_download() {
        let root = tempfile::tempdir().unwrap();
        let files = files_with(&[]).cache(root.path()).folder(root.path().join("modles"));
        assert!(matches!(files.offline(true).wordnet(), Err(Error::NoFolder(_))));
    }
}
