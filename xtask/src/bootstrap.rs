//! `cargo xtask bootstrap`: from the pin to the fixed point, on the files as they are on disk.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::pipeline::{self, Compiler, Workshop};
use crate::project::Project;
use crate::tree::Tree;
use crate::{pin, target};

#[derive(clap::Args)]
pub struct Options {
    /// Also cross-build the compiler for this target, and have it rebuild itself under qemu
    #[arg(long, value_parser = target::parse)]
    target: Option<String>,
    /// Have the cross-built compiler reproduce the compiler for every target, not only its own
    #[arg(long, requires = "target")]
    every_output: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let tree = project.working_tree()?;
    let workshop = Workshop::new(project, &tree.source).keeping_stages();
    let stage2 = stage2(&workshop, &tree)?;
    if let Some(host) = &options.target {
        let targets = workshop.table(&stage2, "targets")?;
        ensure!(targets.contains(host), "pinion has no target {host}; it has {}", targets.join(", "));
        let outputs = if options.every_output { targets } else { vec![host.clone()] };
        pipeline::check_cross_host(&workshop, &stage2, host, &outputs)?;
    }
    workshop.print_stages();
    println!("stage2 and stage3 are identical: {}", workshop.kept_path(&stage2).display());
    if let Some(host) = &options.target {
        println!("pinion for {host} rebuilds itself to the same bytes");
    }
    Ok(())
}

/// The fixed point of a tree, from that tree's own pin.
pub fn stage2(workshop: &Workshop, tree: &Tree) -> Result<Compiler> {
    let pin = pin::load(workshop.project, tree, "HEAD")?;
    workshop.record(&pin, "");
    pipeline::from_pin(workshop, &pin)
}

/// The compiler to measure: the one that was named, or else stage2.
pub fn named_or_stage2(project: &Project, named: Option<&PathBuf>) -> Result<PathBuf> {
    if let Some(path) = named {
        ensure!(path.is_file(), "there is no compiler at {}", path.display());
        return Ok(std::path::absolute(path)?);
    }
    let tree = project.working_tree()?;
    let workshop = Workshop::new(project, &tree.source).keeping_stages();
    Ok(workshop.kept_path(&stage2(&workshop, &tree)?))
}
