//! Reads the repository's history, and refuses to answer for history that a clone lacks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use duct::Expression;

use crate::refusal::{Rule, refuse};

pub const DEEPEN: &str = "this is a shallow clone: run `git fetch --unshallow`";
/// Git exports these to hooks, where they would redirect commands that are meant for another checkout.
const INHERITED: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];
const SYMBOLIC_LINK: &str = "120000";

pub struct Git {
    root: PathBuf,
}

pub struct Commit {
    pub id: String,
    /// The first, as the commit itself records it: a shallow clone may not have it.
    pub parent: Option<String>,
    pub is_merge: bool,
    pub subject: String,
}

impl Git {
    pub fn open(root: &Path) -> Result<Git> {
        // Git would also settle for a repository further up, which knows nothing of this tree.
        if !root.join(".git").exists() {
            refuse!(CannotVerify, "this needs the history, and {} is not a git checkout", root.display());
        }
        Ok(Git { root: root.to_owned() })
    }

    pub fn command(&self, arguments: &[&str]) -> Expression {
        self.command_on_index(None, arguments)
    }

    pub fn command_on_index(&self, index: Option<&Path>, arguments: &[&str]) -> Expression {
        let command = duct::cmd("git", arguments).dir(&self.root).env("GIT_OPTIONAL_LOCKS", "0");
        // With duct, the setting that is applied first prevails.
        let command = index.into_iter().fold(command, |command, index| command.env("GIT_INDEX_FILE", index));
        INHERITED.into_iter().fold(command, |command, name| command.env_remove(name))
    }

    pub fn text(&self, arguments: &[&str]) -> Result<String> {
        text_of(self.command(arguments))
    }

    pub fn lines(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(self.text(arguments)?.lines().map(str::to_owned).collect())
    }

    /// For a command that ends each path with a zero byte.
    pub fn paths(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(self.text(arguments)?.split_terminator('\0').map(str::to_owned).collect())
    }

    /// Where git keeps one of its own files for this checkout.
    pub fn private_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.root.join(self.text(&["rev-parse", "--git-path", name])?))
    }

    pub fn is_shallow(&self) -> Result<bool> {
        Ok(self.text(&["rev-parse", "--is-shallow-repository"])? == "true")
    }

    pub fn branch(&self) -> Option<String> {
        self.text(&["symbolic-ref", "--quiet", "--short", "HEAD"]).ok()
    }

    pub fn resolve(&self, revision: &str) -> Result<String> {
        let resolved = self.text(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        resolved.or_else(|error| Err(self.explain_absence(revision, error)?))
    }

    /// The first-parent commits of `A..B`, oldest first.
    pub fn range(&self, range: &str) -> Result<Vec<String>> {
        let commits = self.lines(&["rev-list", "--first-parent", "--reverse", "--end-of-options", range, "--"]);
        commits.or_else(|error| Err(self.explain_absence(range, error)?))
    }

    fn explain_absence(&self, revision: &str, error: anyhow::Error) -> Result<anyhow::Error> {
        Ok(if self.is_shallow()? {
            Rule::CannotVerify.refuse(format!("`{revision}` is not here, and {DEEPEN}"))
        } else {
            error.context(format!("cannot find `{revision}`"))
        })
    }

    /// The first-parent commits up to `tip` that change something under these paths, newest first.
    pub fn commits_touching(&self, tip: &str, paths: &[&str]) -> Result<Vec<String>> {
        self.lines(&[&["rev-list", "--first-parent", tip, "--"], paths].concat())
    }

    pub fn commit(&self, id: &str) -> Result<Commit> {
        let text = self.text(&["cat-file", "commit", id])?;
        let (headers, message) = text.split_once("\n\n").unwrap_or((&text, ""));
        let mut parents = headers.lines().filter_map(|line| line.strip_prefix("parent "));
        let subject = message.lines().next().unwrap_or_default().to_owned();
        Ok(Commit {
            id: id.to_owned(),
            parent: parents.next().map(str::to_owned),
            is_merge: parents.next().is_some(),
            subject,
        })
    }

    pub fn changed_paths(&self, from: &str, to: &str) -> Result<Vec<String>> {
        self.paths(&["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to])
    }

    /// The path and contents of each wanted regular file of a commit or tree.
    pub fn read_files(&self, revision: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut paths, mut request) = (Vec::new(), String::new());
        for row in self.paths(&["ls-tree", "-r", "-z", revision])? {
            let (description, path) = row.split_once('\t').context("git lists a file without a name")?;
            if let [mode, "blob", id] = description.split(' ').collect::<Vec<_>>()[..]
                && mode != SYMBOLIC_LINK
                && wanted(path)
            {
                paths.push(path.to_owned());
                request += &format!("{id}\n");
            }
        }
        let reply = output_of(self.command(&["cat-file", "--batch=%(objectsize)"]).stdin_bytes(request))?;
        let mut rest = reply.as_slice();
        let mut next_object = || {
            let (size, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')?);
            let (contents, after) = after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
            rest = after.get(1..)?;
            Some(contents.to_vec())
        };
        let read = |path: String| match next_object() {
            Some(contents) => Ok((path, contents)),
            None => refuse!(CannotVerify, "this clone lacks the contents of {path} in {}", short(revision)),
        };
        paths.into_iter().map(read).collect()
    }
}

pub fn short(id: &str) -> &str {
    id.get(..10).unwrap_or(id)
}

pub fn text_of(command: Expression) -> Result<String> {
    Ok(String::from_utf8_lossy(&output_of(command)?).trim_end().to_owned())
}

pub fn output_of(command: Expression) -> Result<Vec<u8>> {
    let output = command.stdout_capture().stderr_capture().unchecked().run().context("cannot run git")?;
    if !output.status.success() {
        bail!("git failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr).trim_end());
    }
    Ok(output.stdout)
}
