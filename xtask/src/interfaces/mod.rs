//! `cargo xtask interfaces`: reports what fpc's units declare and pinion's do not, and overloads that fpc lacks.

mod omissions;
mod ppu;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use duct::cmd;

use crate::bootstrap;
use crate::project::Project;
use omissions::Omissions;
use ppu::{Fact, Installation};

const UNITS: &str = "\
    System ObjPas SysUtils SysConst Classes RtlConsts Math StrUtils DateUtils Types TypInfo Variants fgl \
    Generics.Collections Generics.Defaults Generics.Hashes Generics.Helpers Generics.MemoryExpanders \
    Generics.Strings Contnrs SyncObjs Character Strings ctypes Dos Crt BaseUnix Unix UnixType TermIO cwstring \
    UnixUtil Errors DynLibs dl CMem InitC LineInfo lnfodwrf GetOpts Nullable Syscall Linux Sockets Objects \
    FmtBCD";

#[derive(clap::Args)]
pub struct Options {
    /// Only these units
    units: Vec<String>,
    /// The compiler to try [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let compiler = bootstrap::named_or_stage2(project, options.compiler.as_ref())?;
    let mut units: Vec<&str> = options.units.iter().map(String::as_str).collect();
    if units.is_empty() {
        units.extend(UNITS.split(' '));
    }
    let mut fpc = Installation::locate(project)?;
    let (mut unexcused, mut stale) = (0, 0);
    for unit in units {
        let (facts, mut omissions) = (fpc.facts(unit)?, Omissions::read(project, unit)?);
        let ours = declarations(&compiler, unit)?;
        let gaps = [gaps(&facts, &ours), extra_overloads(unit, &facts, &ours)].concat();
        let missing: Vec<&String> = gaps.iter().filter(|gap| !omissions.excuse(&gap[unit.len() + 1..])).collect();
        missing.iter().for_each(|gap| println!("GAP {gap}"));
        stale += omissions.unused().inspect(|pattern| println!("NO GAP {unit}.{pattern}")).count();
        println!("{unit}: {} facts, {} omitted, {} missing", facts.len(), gaps.len() - missing.len(), missing.len());
        unexcused += missing.len();
    }
    ensure!(
        unexcused == 0,
        "{unexcused} declarations are missing or differ, and {} does not say why",
        omissions::FOLDER
    );
    ensure!(stale == 0, "{stale} lines in {} excuse nothing: take them off", omissions::FOLDER);
    Ok(())
}

/// What pinion says of the unit, in lower case.
fn declarations(compiler: &Path, unit: &str) -> Result<HashSet<String>> {
    let is_implicit = ["system", "objpas"].contains(&unit.to_lowercase().as_str());
    let uses = if is_implicit { String::new() } else { format!("uses {unit};") };
    let program = tempfile::Builder::new().suffix(".pas").tempfile()?;
    std::fs::write(&program, format!("{{$mode objfpc}} {uses} begin end."))?;
    let listing = cmd!(compiler, "--emit=declarations", program.path()).read()?;
    Ok(listing.lines().map(str::to_lowercase).collect())
}

/// The facts that do not hold, except those about something that is itself missing, or that the compiler handles.
fn gaps(facts: &[Fact], ours: &HashSet<String>) -> Vec<String> {
    let holds = |path: &str, detail: &str| ours.contains(&format!("{path}{detail}").to_lowercase());
    let names: HashSet<&str> = facts.iter().map(|fact| fact.path.as_str()).collect();
    let is_gap = |Fact { path, detail }: &&Fact| {
        let subject = if detail.is_empty() { path.rsplit_once('.').map_or("", |it| it.0) } else { path };
        !holds(path, detail) && (holds(subject, "") || !names.contains(subject)) && !holds(path, " is built in")
    };
    facts.iter().filter(is_gap).map(|fact| format!("{}{}", fact.path, fact.detail)).collect()
}

/// An overload that fpc lacks can draw calls away from the right one, as an integer goes to Single rather than Double.
/// Methods are left out, since pinion lists the inherited ones too.
fn extra_overloads(unit: &str, facts: &[Fact], ours: &HashSet<String>) -> Vec<String> {
    let routines =
        facts.iter().filter(|fact| fact.detail.starts_with('(') && !fact.path[unit.len() + 1..].contains('.'));
    let paths: HashMap<String, &str> = routines.clone().map(|it| (it.path.to_lowercase(), it.path.as_str())).collect();
    let theirs: HashSet<String> = routines.map(|it| format!("{}{}", it.path, it.detail).to_lowercase()).collect();
    let extra = |line: &String| {
        let (path, parameters) = line.split_once('(').filter(|_| !theirs.contains(line))?;
        Some(format!("{}({parameters} is extra", paths.get(path)?))
    };
    let mut found: Vec<String> = ours.iter().filter_map(extra).collect();
    found.sort();
    found
}
