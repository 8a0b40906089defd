//! The user's settings for the Hugging Face hub, under the names that its own client reads.

use std::fs;
use std::path::{Path, PathBuf};

use crate::model::{GPT2_REPOSITORIES, HUB};
use crate::variables::Variables;

#[derive(Clone)]
pub(crate) struct Hub {
    pub endpoint: String,
    #[cfg_attr(not(feature = "download"), allow(dead_code))]
    pub token: Option<String>,
    pub cache: Option<PathBuf>,
}

impl Hub {
    pub fn new(variables: &Variables<'_>) -> Self {
        let path = |name| variables.path(name).map(|path| expand_tilde(path, variables));
        let home = path("HF_HOME").or(variables.user_cache().map(|all| all.join("huggingface")));
        Self {
            endpoint: variables.text("HF_ENDPOINT").unwrap_or(HUB.into()),
            token: (variables.text("HF_TOKEN"))
                .filter(|_| !variables.is_set("HF_HUB_DISABLE_IMPLICIT_TOKEN")),
            cache: (path("HF_HUB_CACHE").or(path("HUGGINGFACE_HUB_CACHE")))
                .or(home.map(|home| home.join("hub"))),
        }
    }

    /// The folder of each cached revision of GPT-2. Any will do whose files have the right hash.
    pub fn snapshots(&self) -> Vec<PathBuf> {
        let Some(cache) = &self.cache else { return Vec::new() };
        let revisions = |repository: &str| {
            let folder = format!("models--{}", repository.replace('/', "--"));
            fs::read_dir(cache.join(folder).join("snapshots")).ok()
        };
        let entries = GPT2_REPOSITORIES.into_iter().filter_map(revisions).flatten();
        entries.flatten().map(|entry| entry.path()).collect()
    }
}

/// No shell has done this for a variable from a `.env` file or a container's settings.
fn expand_tilde(path: PathBuf, variables: &Variables<'_>) -> PathBuf {
    match (path.strip_prefix(Path::new("~")), &variables.home) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
