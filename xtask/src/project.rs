//! The checkout that a command works on.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::git::Git;
use crate::pin::transaction;
use crate::source::COMPILER_ROOT;
use crate::tree::Tree;

pub struct Project {
    pub root: PathBuf,
    pub cache: Cache,
}

impl Project {
    /// Finds the checkout that contains `start`.
    pub fn open(start: &Path, fresh: bool) -> Result<Project> {
        let start = start.canonicalize().with_context(|| format!("cannot open {}", start.display()))?;
        let root = start.ancestors().find(|directory| directory.join(COMPILER_ROOT).is_file());
        let root = root.with_context(|| format!("{} is not inside a checkout of Pinion", start.display()))?.to_owned();
        let cache = match std::env::var_os("PINION_CACHE").filter(|path| !path.is_empty()) {
            Some(path) => std::path::absolute(path)?,
            None => root.join("target/pipeline-cache"),
        };
        Ok(Project { root, cache: Cache::new(cache, fresh) })
    }

    /// Refuses where there is no history.
    pub fn git(&self) -> Result<Git> {
        Git::open(&self.root)
    }

    /// The files as they are on disk, never those of a half-installed pin.
    pub fn working_tree(&self) -> Result<Tree> {
        let _lock = transaction::settle(self)?;
        Tree::read(&self.root)
    }

    pub fn target_directory(&self, name: &str) -> PathBuf {
        self.root.join("target").join(name)
    }

    pub fn shell(&self) -> Result<xshell::Shell> {
        let shell = xshell::Shell::new()?;
        shell.change_dir(&self.root);
        Ok(shell)
    }
}

/// `cargo` or `rustc`, unless `CARGO` or `RUSTC` names another, as they do for cargo itself.
pub fn rust_tool(name: &str) -> OsString {
    std::env::var_os(name.to_uppercase()).unwrap_or(name.into())
}
