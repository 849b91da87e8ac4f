//! Remembers the results of pure steps, keyed by the content of their inputs.
//!
//! An entry is one file that starts with a checksum of its key and its value, and it appears in one rename.
//! So any number of runs and clones can share a cache, and a damaged entry is simply computed again.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::digest::Digest;
use crate::files;

/// Changes whenever the meaning of an entry does.
const FORMAT: &str = "1";
const SIZE_LIMIT: u64 = 2 << 30;
/// A scratch directory this old belongs to a run that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Cache {
    root: PathBuf,
    /// Entries are written but never read.
    fresh: bool,
}

pub struct Key(Digest);

impl Key {
    pub fn new(parts: &[&str]) -> Key {
        Key(Digest::of_parts([&FORMAT].into_iter().chain(parts).map(|part| part.as_bytes())))
    }

    fn checksum(&self, value: &[u8]) -> Digest {
        Digest::of_parts([self.0.as_str().as_bytes(), value])
    }
}

impl Cache {
    pub fn new(root: PathBuf, fresh: bool) -> Cache {
        Cache { root, fresh }
    }

    pub fn get(&self, key: &Key) -> Option<Vec<u8>> {
        if self.fresh {
            return None;
        }
        let entry = fs::read(self.path_of(key)).ok()?;
        let (checksum, value) = entry.split_at_checked(Digest::LENGTH)?;
        (checksum == key.checksum(value).as_str().as_bytes()).then(|| value.to_vec())
    }

    pub fn put(&self, key: &Key, value: &[u8]) -> Result<()> {
        self.evict();
        files::replace(&self.path_of(key), &[key.checksum(value).as_str().as_bytes(), value].concat(), files::PLAIN)
    }

    /// Failures are never remembered: their cause may be the machine.
    pub fn get_or_compute(&self, key: &Key, compute: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        if let Some(value) = self.get(key) {
            return Ok(value);
        }
        let value = compute()?;
        self.put(key, &value)?;
        Ok(value)
    }

    /// A directory that outlives the run.
    pub fn directory(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(path)
    }

    /// A directory of this run's own. It is not under `/tmp`, which may forbid running programs.
    pub fn scratch(&self) -> Result<TempDir> {
        let parent = self.directory("scratch")?;
        TempDir::new_in(&parent).with_context(|| format!("cannot create a directory in {}", parent.display()))
    }

    fn path_of(&self, key: &Key) -> PathBuf {
        self.root.join("entries").join(key.0.as_str())
    }

    /// Time stamps decide only what is forgotten first. Another run may be evicting too, so errors do not count.
    fn evict(&self) {
        let mut total = 0;
        for (path, _, size) in newest_first(&self.root.join("entries")) {
            total += size;
            if total > SIZE_LIMIT {
                let _ = fs::remove_file(path);
            }
        }
        for (path, modified, _) in newest_first(&self.root.join("scratch")) {
            if modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) {
                let _ = fs::remove_dir_all(path);
            }
        }
    }
}

fn newest_first(directory: &Path) -> Vec<(PathBuf, SystemTime, u64)> {
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((entry.path(), metadata.modified().ok()?, metadata.len()))
    };
    let mut entries: Vec<_> = fs::read_dir(directory).into_iter().flatten().flatten().filter_map(describe).collect();
    entries.sort_by_key(|(_, modified, _)| Reverse(*modified));
    entries
}
