//! `cargo xtask dist`: release archives of HEAD. Their bytes depend on the commit alone.

use std::fs;
use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::digest::Digest;
use crate::git::{self, output_of};
use crate::pipeline::{self, Workshop};
use crate::project::Project;
use crate::tree::Tree;
use crate::{bootstrap, files};

const NAME: &str = concat!("pinion-", env!("CARGO_PKG_VERSION"));

pub fn run(project: &Project) -> Result<()> {
    let git = project.git()?;
    let head = git.resolve("HEAD")?;
    let tree = Tree::at(&git, &head)?;
    let workshop = Workshop::new(project, &tree.source);
    let stage2 = bootstrap::stage2(&workshop, &tree)?;
    let manual = git.read_files(&head, is_manual)?;
    let time = git.text(&["show", "--no-patch", "--format=%ct", &head])?.parse()?;

    let export = ["-c", "core.autocrlf=false", "-c", "tar.umask=022", "archive", &format!("--prefix={NAME}/"), &head];
    let mut archives = vec![(format!("{NAME}-source"), output_of(git.command(&export))?)];
    for target in workshop.table(&stage2, "targets")? {
        let (name, compiler) = (format!("{NAME}-{target}"), pipeline::for_target(&workshop, &stage2, &target)?);
        let pages = manual.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice(), files::PLAIN));
        let archive = tar(&name, time, pages.chain([("pinion", &*compiler.bytes, files::EXECUTABLE)]))?;
        archives.push((name, archive));
    }

    let directory = project.target_directory("dist");
    if directory.exists() {
        fs::remove_dir_all(&directory)?;
    }
    let mut checksums = String::new();
    for (name, archive) in archives {
        let (name, bytes) = (format!("{name}.tar.gz"), gzip(&archive)?);
        files::replace(&directory.join(&name), &bytes, files::PLAIN)?;
        checksums += &format!("{}  {name}\n", Digest::of(&bytes));
    }
    files::replace(&directory.join("SHA256SUMS"), checksums.as_bytes(), files::PLAIN)?;
    println!("{checksums}these archives of commit {} are in {}", git::short(&head), directory.display());
    Ok(())
}

fn is_manual(path: &str) -> bool {
    ["README", "CHANGELOG", "LICENSE", "docs/"].iter().any(|start| path.starts_with(start))
}

/// Each member is a path, its contents and its mode.
fn tar<'a>(directory: &str, time: u64, members: impl Iterator<Item = (&'a str, &'a [u8], u32)>) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes, mode) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode);
        header.set_mtime(time);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{directory}/{path}"), bytes)?;
    }
    Ok(archive.into_inner()?)
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
