//! A snapshot of the source: everything that decides the compiler's bytes, and nothing else.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use crate::digest::Digest;
use crate::files;

pub const COMPILER_ROOT: &str = "compiler/src/main.rs";
pub const BUILTIN: &str = "builtin";
pub const DIRECTORIES: [&str; 3] = ["compiler/src", BUILTIN, "lib"];
const EXTENSIONS: [&str; 5] = [".rs", ".pas", ".pp", ".inc", ".txt"];

#[derive(Clone)]
pub struct Source {
    files: BTreeMap<String, Vec<u8>>,
    pub digest: Digest,
}

/// Editors' backups, swap files and locks fail this test, by their extension or their first character.
pub fn is_source(path: &str) -> bool {
    DIRECTORIES.iter().any(|directory| Path::new(path).starts_with(directory))
        && EXTENSIONS.iter().any(|extension| path.ends_with(extension))
        && !path.split('/').any(|name| name.starts_with(['.', '#']))
}

impl Source {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Source {
        let files = files.into_iter().map(|(path, bytes)| (path, files::with_unix_line_ends(bytes))).collect();
        Source { digest: digest_under(&files, ""), files }
    }

    pub fn read(root: &Path) -> Result<Source> {
        let mut found = Vec::new();
        for directory in DIRECTORIES.iter().map(|name| root.join(name)).filter(|path| path.is_dir()) {
            for entry in WalkDir::new(directory) {
                let entry = entry?;
                let name = entry.path().strip_prefix(root)?.to_string_lossy();
                if entry.file_type().is_file() && is_source(&name) {
                    found.push((name.into_owned(), files::read(entry.path())?));
                }
            }
        }
        Ok(Source::new(found))
    }

    pub fn builtin_digest(&self) -> Digest {
        digest_under(&self.files, BUILTIN)
    }

    pub fn write_to(&self, root: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| files::replace(&root.join(path), bytes, files::PLAIN))
    }

    pub fn lines(&self) -> usize {
        self.files.values().map(|bytes| bytes.iter().filter(|byte| **byte == b'\n').count()).sum()
    }

    /// The paths that only one of the two has, or that differ between them.
    pub fn changes_since(&self, earlier: &Source) -> Vec<String> {
        let changed = self.files.iter().filter(|(path, bytes)| earlier.files.get(*path) != Some(bytes));
        let removed = earlier.files.iter().filter(|(path, _)| !self.files.contains_key(*path));
        changed.chain(removed).map(|(path, _)| path.clone()).collect()
    }
}

fn digest_under(files: &BTreeMap<String, Vec<u8>>, prefix: &str) -> Digest {
    let selected = files.iter().filter(|(path, _)| path.starts_with(prefix));
    Digest::of_parts(selected.flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
}
