//! Commits a new pin so that a kill or a full disk, at any moment, leaves the old pin or the new one.
//!
//! The commit is built beside the checkout, and both files are written under staging names. Moving HEAD is then the
//! one step that decides. A journal names that commit, so whoever comes next can finish the work or clear it away.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use duct::Expression;
use tempfile::TempDir;

use crate::git::{Git, output_of, text_of};
use crate::project::Project;
use crate::tree::{PIN_PATH, PINS};
use crate::{files, ledger};

const JOURNAL: &str = "pins/.journal";
const FILES: [(&str, u32); 2] = [(PIN_PATH, files::EXECUTABLE), (ledger::PATH, files::PLAIN)];

/// A pin commit in preparation. A checkout has one at a time.
pub struct Transaction<'a> {
    project: &'a Project,
    pub git: Git,
    pub head: String,
    /// The tree of what was staged at the start, which the commit builds on.
    pub staged_tree: String,
    /// Holds a copy of the index, so that the real one is untouched until HEAD has moved.
    scratch: TempDir,
    _lock: File,
}

impl<'a> Transaction<'a> {
    pub fn begin(project: &'a Project) -> Result<Transaction<'a>> {
        let git = project.git()?;
        let index = git.private_path("index")?;
        let lock = files::lock(index.parent().context("git's index is in no directory")?)?;
        drop(settle(project)?);
        let (head, scratch) = (git.resolve("HEAD")?, project.cache.scratch()?);
        let copy = scratch.path().join("index");
        files::replace(&copy, &files::read(&index)?, files::PLAIN)?;
        let staged_tree = text_of(git.command_on_index(Some(&copy), &["write-tree"]))?;
        Ok(Transaction { project, git, head, staged_tree, scratch, _lock: lock })
    }

    /// Returns the new commit.
    pub fn commit(self, pin: &[u8], ledger: &[u8], message: &str) -> Result<String> {
        let commit = self.write_commit([pin, ledger], message)?;
        let root = &self.project.root;
        let lock = files::lock(root)?;
        let decide = || {
            write_durably(&root.join(JOURNAL), commit.as_bytes(), files::PLAIN)?;
            for ((path, mode), bytes) in FILES.into_iter().zip([pin, ledger]) {
                write_durably(&staged(root, path), bytes, mode)?;
            }
            uninterrupted(self.git.command(&["update-ref", "-m", "pin", "HEAD", &commit, &self.head]), &lock)
        };
        let decided = decide();
        let finished = finish(self.project, &lock);
        decided.and(finished).map(|()| commit)
    }

    fn write_commit(&self, contents: [&[u8]; 2], message: &str) -> Result<String> {
        let index = self.scratch.path().join("index");
        let git = |arguments: &[&str]| self.git.command_on_index(Some(&index), arguments);
        for ((path, mode), bytes) in FILES.into_iter().zip(contents) {
            let blob = text_of(git(&["hash-object", "-w", "--stdin"]).stdin_bytes(bytes))?;
            output_of(git(&["update-index", "--add", "--cacheinfo", &format!("100{mode:o},{blob},{path}")]))?;
        }
        let tree = text_of(git(&["write-tree"]))?;
        text_of(git(&["commit-tree", &tree, "-p", &self.head]).stdin_bytes(message))
    }
}

/// Deals with any interrupted transaction. The files under `pins/` then hold still until the lock is dropped.
pub fn settle(project: &Project) -> Result<File> {
    let lock = files::lock(&project.root)?;
    finish(project, &lock)?;
    Ok(lock)
}

/// Brings the files and the index in line with HEAD if the journal's commit got there. Safe to repeat.
fn finish(project: &Project, lock: &File) -> Result<()> {
    let root = &project.root;
    let Some(commit) = files::read_if_present(&root.join(JOURNAL))? else { return Ok(()) };
    let git = project.git()?;
    let decided = git.resolve("HEAD")?.as_bytes() == commit;
    for (path, _) in FILES.into_iter().filter(|(path, _)| staged(root, path).exists()) {
        let staged = staged(root, path);
        let moved = if decided { fs::rename(staged, root.join(path)) } else { fs::remove_file(staged) };
        moved.with_context(|| format!("cannot settle {path}"))?;
    }
    if decided {
        uninterrupted(git.command(&["reset", "--quiet", "HEAD", "--", PINS]), lock)?;
    }
    Ok(fs::remove_file(root.join(JOURNAL))?)
}

fn write_durably(path: &Path, bytes: &[u8], mode: u32) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::options().write(true).create(true).truncate(true).mode(mode).open(path)?;
        file.write_all(bytes)?;
        file.sync_all()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn staged(root: &Path, path: &str) -> PathBuf {
    root.join(path.replace('/', "/.staged-"))
}

/// Git that is killed leaves lock files behind, so it runs outside our process group, and keeps our lock until it ends.
fn uninterrupted(git: Expression, lock: &File) -> Result<()> {
    let detached = git.stdin_file(lock.try_clone()?).before_spawn(|command| {
        command.process_group(0);
        Ok(())
    });
    output_of(detached).map(drop)
}
