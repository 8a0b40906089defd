//! The order in which places are tried.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, thread};

use crate::hub::Hub;
use crate::model::{NLPRULE_FILE, Source};
use crate::store::{Check, Store, Writer};
use crate::variables::Variables;
use crate::{Error, Model};

/// How far one download has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The model that it belongs to.
    pub model: Model,
    /// The name of the file being downloaded.
    pub file: &'a str,
    /// The bytes received so far. Each download first reports 0, and again when it is resumed.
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
    hub: Hub,
    #[cfg_attr(not(feature = "download"), allow(dead_code))]
    on_progress: Option<OnProgress>,
    #[cfg_attr(not(feature = "download"), allow(dead_code))]
    pub(crate) sleep: fn(Duration),
}

impl Default for Files {
    /// Takes its settings from the [environment](crate).
    fn default() -> Self {
        Self::from_variables(&Variables {
            lookup: &|name| env::var_os(name),
            home: env::home_dir(),
        })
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
    fn from_variables(variables: &Variables<'_>) -> Self {
        let usual_cache = variables.user_cache().map(|cache| cache.join("mindtrack"));
        Self {
            folder: variables.path("MINDTRACK_MODELS"),
            cache: variables.path("MINDTRACK_CACHE").or(usual_cache),
            offline: variables.is_set("MINDTRACK_OFFLINE") || variables.is_set("HF_HUB_OFFLINE"),
            hub: Hub::new(variables),
            on_progress: None,
            sleep: thread::sleep,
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

    /// The folder that holds a model, copied or downloaded into the cache if need be.
    ///
    /// A file of the wrong size is an error, as is a named folder that holds half of the model.
    /// So is any other damage to GPT-2, which is read whole the first time and after each change.
    pub fn find(&self, model: Model) -> Result<PathBuf, Error> {
        let sources = model.sources(&self.hub.endpoint);
        let folder = self.find_sources(model, &sources)?;
        // Damaged weights would load, and give nonsense.
        if model == Model::Gpt2 {
            let store = Store { model, folder: folder.clone(), check: Check::Content };
            crate::seal::check(&store, &sources, self.derived().as_deref())?;
        }
        Ok(folder)
    }

    /// The folder in the cache for what is worked out from the models, such as quantised layers.
    /// It may be absent or read-only, and can be deleted at any time.
    pub fn derived(&self) -> Option<PathBuf> {
        self.cache.as_ref().map(|cache| cache.join("derived"))
    }

    /// Puts a model in the named folder, or else in the cache, and returns the model's folder.
    ///
    /// Every byte that is already there is checked. Absent and damaged files are copied from the
    /// cache or the Hugging Face cache if either has them whole, and else downloaded.
    pub fn fetch(&self, model: Model) -> Result<PathBuf, Error> {
        self.fetch_sources(model, &model.sources(&self.hub.endpoint))
    }

    pub(crate) fn find_sources(&self, model: Model, sources: &[Source]) -> Result<PathBuf, Error> {
        if let Some(folder) = &self.folder {
            if !folder.is_dir() {
                return Err(Error::NoFolder(folder.clone()));
            }
            let store = Store::new(folder, model, Check::Size);
            if store.count(sources)? > 0 {
                store.require(sources, "only `mindtrack fetch` adds to a named folder")?;
                return Ok(store.folder);
            }
            log::info!("{model} is not in {}; trying the cache", folder.display());
        }
        let cache = Store::new(self.cache.as_ref().ok_or(Error::NoCache)?, model, Check::Size);
        cache.count(sources)?;
        sources.iter().try_for_each(|source| self.supply(&cache, source))?;
        Ok(cache.folder)
    }

    pub(crate) fn fetch_sources(&self, model: Model, sources: &[Source]) -> Result<PathBuf, Error> {
        let root = self.folder.as_ref().or(self.cache.as_ref()).ok_or(Error::NoCache)?;
        let store = Store::new(root, model, Check::Content);
        sources.iter().try_for_each(|source| self.supply(&store, source))?;
        Ok(store.folder)
    }

    /// Writes nothing if the store has the source's files, so it may be read-only.
    fn supply(&self, store: &Store, source: &Source) -> Result<(), Error> {
        let Some((part, fault)) = store.lacks(source)? else { return Ok(()) };
        let copy = self.whole_copy(store, source);
        if copy.is_none()
            && let Some(reason) = self.reason_not_to_download()
        {
            return Err(store.error(source, part, fault, reason));
        }
        let writer = store.writer_for(part, fault)?;
        if store.lacks(source)?.is_none() {
            return Ok(()); // Whoever held the lock has done it.
        }
        if let Some(folder) = copy {
            return copy_in(&folder, store, source, &writer);
        }
        #[cfg(feature = "download")]
        self.download(store, source, &writer)?;
        Ok(())
    }

    /// Another folder on this machine that has the source's files.
    fn whole_copy(&self, store: &Store, source: &Source) -> Option<PathBuf> {
        let model = store.model;
        let cache = self.cache.as_ref().map(|cache| cache.join(model.name()));
        let snapshots = if model.is_on_hub() { self.hub.snapshots() } else { Vec::new() };
        (cache.into_iter().chain(snapshots))
            .filter(|folder| *folder != store.folder)
            .map(|folder| Store { model, folder, check: Check::Content })
            .find(|other| matches!(other.lacks(source), Ok(None)))
            .map(|other| other.folder)
    }

    fn reason_not_to_download(&self) -> Option<&'static str> {
        if self.offline {
            return Some("offline mode forbids a download");
        }
        cfg!(not(feature = "download")).then_some("this build lacks the feature `download`")
    }

    #[cfg(feature = "download")]
    fn download(&self, store: &Store, source: &Source, writer: &Writer<'_>) -> Result<(), Error> {
        let (model, url, folder) = (store.model, source.url.clone(), store.folder.clone());
        log::info!("downloading {model} from {url} to {}", folder.display());
        let token = self.hub.token.as_deref().filter(|_| model.is_on_hub());
        let report = |bytes, total| {
            let progress = Progress { model, file: source.file_name(), bytes, total };
            self.on_progress.iter().for_each(|callback| callback(progress));
        };
        crate::download::download(writer, source, token, &report, self.sleep)
            .map_err(|source| Error::Download { model, url, folder, source })
    }
}

/// Copies and does not link, so that no later change to either file reaches the other.
fn copy_in(from: &Path, to: &Store, source: &Source, writer: &Writer<'_>) -> Result<(), Error> {
    for part in &source.parts {
        let path = from.join(part.name);
        log::info!("copying {} to {}", path.display(), to.folder.display());
        let file = File::open(&path).map_err(Error::at(&path))?;
        writer.put(part, file).map_err(Error::at(&to.folder))?;
    }
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// Settings that owe nothing to the environment of the test run.
    pub fn files_with(variables: &[(&str, &str)]) -> Files {
        let lookup = |name: &str| variables.iter().find(|v| v.0 == name).map(|v| v.1.into());
        Files::from_variables(&Variables { lookup: &lookup, home: Some("/home/ana".into()) })
    }

    #[test]
    fn the_cache_is_where_the_variables_say() {
        let cache = |variables: &[_]| files_with(variables).cache.unwrap();
        assert_eq!(cache(&[("XDG_CACHE_HOME", "")]), Path::new("/home/ana/.cache/mindtrack"));
        assert_eq!(cache(&[("XDG_CACHE_HOME", "/x")]), Path::new("/x/mindtrack"));
        assert_eq!(cache(&[("XDG_CACHE_HOME", "/x"), ("MINDTRACK_CACHE", "/m")]), Path::new("/m"));
        assert_eq!(files_with(&[("MINDTRACK_MODELS", "/f")]).folder, Some("/f".into()));
        let homeless = Files::from_variables(&Variables { lookup: &|_| None, home: None });
        assert!(matches!(homeless.gpt2(), Err(Error::NoCache)));
    }

    #[test]
    fn each_variable_for_the_hubs_cache_overrides_those_before_it() {
        let mut variables = Vec::new();
        for (variable, cache) in [
            (("HF_HOME", ""), "/home/ana/.cache/huggingface/hub"),
            (("XDG_CACHE_HOME", "/x"), "/x/huggingface/hub"),
            (("HF_HOME", "~/hf"), "/home/ana/hf/hub"),
            (("HUGGINGFACE_HUB_CACHE", "/old"), "/old"),
            (("HF_HUB_CACHE", "/new"), "/new"),
        ] {
            variables.insert(0, variable);
            assert_eq!(files_with(&variables).hub.cache.unwrap(), Path::new(cache));
        }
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
