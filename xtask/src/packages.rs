//! `cargo xtask packages`: compiles other people's code, unchanged, one unit at a time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::project::Project;
use crate::{bootstrap, fpc_suite, limited};

const PACKAGES: &[&str] =
    &["fcl-base", "fcl-json", "fcl-passrc", "fcl-process", "hash", "paszlib", "regexpr", "rtl-generics"];
/// The folders of a package that hold its units for Linux, and what they include.
const FOLDERS: &[&str] = &["src", "src/unix", "src/inc"];
/// Other packages that a few of the units use.
const HELPERS: &[&str] = &["fcl-res/src", "fcl-xml/src"];
/// The packages are built with `-S2h`. With CPUX64 undefined, rtl-generics uses no assembler.
const FLAGS: &[&str] = &["-S2h", "-uCPUX64", "-O0"];
const EXCLUSIONS: &[(&str, &str)] =
    &[("fcl-process/src/processunicode.pp", "it is for Windows, and fpc refuses it on Linux too")];
const SECONDS: u32 = 60;

#[derive(clap::Args)]
pub struct Options {
    /// Only units whose paths contain one of these
    names: Vec<String>,
    /// The compiler to try [default: stage2]
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
}

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let compiler = bootstrap::named_or_stage2(project, options.compiler.as_ref())?;
    let root = fpc_suite::locate(project)?.join("packages");
    let folders = PACKAGES.iter().flat_map(|package| FOLDERS.iter().map(move |folder| format!("{package}/{folder}")));
    let folders: Vec<PathBuf> = folders.map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect();
    let mut command: Vec<OsString> = vec![compiler.into()];
    command.extend(FLAGS.iter().map(OsString::from));
    for folder in folders.iter().cloned().chain(HELPERS.iter().map(|folder| root.join(folder))) {
        command.extend(["-Fu", "-Fi"].map(|flag| format!("{flag}{}", folder.display()).into()));
    }

    let (mut compiled, mut failed) = (0, 0);
    for path in units_in(&folders)? {
        let name = path.strip_prefix(&root)?.to_string_lossy();
        if !options.names.is_empty() && !options.names.iter().any(|part| name.contains(part)) {
            continue;
        }
        if let Some((_, reason)) = EXCLUSIONS.iter().find(|(excluded, _)| *excluded == name) {
            println!("left out {name}: {reason}");
        } else if let Some(complaint) = complaint(&command, &path)? {
            println!("FAILED {name}\n{complaint}");
            failed += 1;
        } else {
            compiled += 1;
        }
    }
    println!("{compiled} units compiled");
    ensure!(failed == 0, "{failed} units did not compile");
    ensure!(compiled > 0, "no units are selected");
    Ok(())
}

fn units_in(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut units = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder)? {
            units.push(entry?.path());
        }
    }
    units.retain(|path| path.extension().is_some_and(|extension| extension == "pp" || extension == "pas"));
    units.sort();
    Ok(units)
}

/// The start of what the compiler says, if it refuses the unit.
fn complaint(command: &[OsString], unit: &Path) -> Result<Option<String>> {
    let output = limited::command(SECONDS, command).arg(unit).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    Ok((!output.status.success()).then(|| said.lines().take(9).collect::<Vec<_>>().join("\n")))
}
