//! Free Pascal's own tests and packages, from Debian's source package. They are downloaded, never committed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::digest::Digest;
use crate::project::Project;
use crate::{files, progress};

const VARIABLE: &str = "PINION_FPC_SUITE";
const ARCHIVE: &str = "fpc_3.2.2+dfsg.orig.tar.xz";
const ARCHIVE_SHA256: &str = "8534a754b643779919be78b396b386982f924c0c57a0b837609d1124313b123f";
const ARCHIVE_ROOT: &str = "fpc-3.2.2+dfsg/fpcsrc";
const PARTS: [&str; 2] = ["tests", "packages"];

/// A directory that holds `tests/` and `packages/`.
pub fn locate(project: &Project) -> Result<PathBuf> {
    if let Some(named) = std::env::var_os(VARIABLE) {
        let named = std::path::absolute(named)?;
        ensure!(PARTS.iter().all(|part| named.join(part).is_dir()), "{VARIABLE} has to hold tests/ and packages/");
        return Ok(named);
    }
    let (parent, suite) = (project.target_directory(""), project.target_directory("fpc-suite"));
    fs::create_dir_all(&parent)?;
    let _lock = files::lock(&parent)?;
    if !suite.is_dir() {
        let _progress = progress::step("downloading the sources of Free Pascal 3.2.2".to_owned());
        let scratch = tempfile::tempdir_in(&parent)?;
        download(scratch.path())
            .with_context(|| format!("cannot get {ARCHIVE}; {VARIABLE} can name its unpacked fpcsrc"))?;
        fs::rename(scratch.path().join(ARCHIVE_ROOT), &suite)?;
    }
    Ok(suite)
}

/// Apt gets a private list of sources and private state, so this needs no privileges and leaves the system alone.
fn download(directory: &Path) -> Result<()> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(directory);
    for name in ["sources", "lists/partial", "cache"] {
        shell.create_dir(name)?;
    }
    copy_as_source_lists(&directory.join("sources"))?;
    let here = directory.display();
    let settings = [
        "Dir::Etc::SourceList=/dev/null".to_owned(),
        format!("Dir::Etc::SourceParts={here}/sources"),
        format!("Dir::State::lists={here}/lists"),
        format!("Dir::Cache={here}/cache"),
    ];
    let settings = &settings.iter().flat_map(|setting| ["-o", setting]).collect::<Vec<_>>();
    cmd!(shell, "apt-get -qq {settings...} update").quiet().run()?;
    cmd!(shell, "apt-get -qq {settings...} source --download-only fpc").quiet().run()?;
    let digest = Digest::of(&files::read(&directory.join(ARCHIVE))?);
    ensure!(digest.as_str() == ARCHIVE_SHA256, "its SHA-256 is {digest}, not {ARCHIVE_SHA256}");
    let members = PARTS.map(|part| format!("{ARCHIVE_ROOT}/{part}"));
    Ok(cmd!(shell, "tar --no-same-owner -xf {ARCHIVE} {members...}").quiet().run()?)
}

/// Turns the distribution's own list of binary packages, in either of apt's formats, into one of source packages.
fn copy_as_source_lists(directory: &Path) -> Result<()> {
    let lists = ["sources.list.d/debian.sources", "sources.list.d/ubuntu.sources", "sources.list"];
    let list = lists.iter().map(|name| Path::new("/etc/apt").join(name)).find(|path| path.is_file());
    let list = list.context("this system has no apt sources")?;
    let convert = |line: &str| match line.strip_prefix("deb ") {
        Some(rest) => format!("deb-src {rest}\n"),
        None if line.starts_with("Types:") => "Types: deb-src\n".to_owned(),
        None => format!("{line}\n"),
    };
    let text: String = fs::read_to_string(&list)?.lines().map(convert).collect();
    Ok(fs::write(directory.join(list.file_name().unwrap_or_default()), text)?)
}
