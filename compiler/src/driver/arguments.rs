//! Reads the command line: pinion's own long options, and fpc's short ones.

use std::ffi::{OsStr, OsString};
use std::fs::Metadata;
use std::io::IsTerminal;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::diagnostics::Format;
use crate::session::Options;
use crate::source::read_file;
use crate::target::{Cpu, Target};

pub const HELP: &str = "\
Usage: pinion [OPTIONS] FILE [-o OUT]     compile a .pas, .pp, .lpr, .dpr, .rs
       pinion run [OPTIONS] FILE [ARGS]   or .ir file; with `run`, run it too

  -O0 -O1 -O2 -O3     how hard to optimise (default: -O2)
  -g                  add debugging information
  -jN                 threads to use (default: all cores)
  --target=NAME       the machine to compile for (default: this one)
  --cpu=NAME|native   the oldest CPU to run on (default: the target's baseline)
  --check             report errors, and write nothing
  --error-format=json print errors and warnings as JSON, one a line
  --color=WHEN        auto (on a terminal, without NO_COLOR), always or never
  --emit=ir           write the optimised IR to OUT or to standard output
  --emit=declarations list what the units of a Pascal program offer, likewise
  --timings           report the time that each phase took
  --verify            check the compiler's own work after every pass
  --builtin DIR       use DIR in place of the embedded builtin/
  --check-builtin     check builtin/ (=rust: its Rust); list its intrinsics
  --print WHAT        list the intrinsics, helpers or targets
  --version, --help

As for fpc: -oOUT -FuDIR -FiDIR -FlDIR -FEDIR -dNAME -uNAME -Mmode
            -S... -C... -O... -g... -v... -Xs @FILE
";

/// A file of options may name others, but not without end.
const MAX_OPTION_FILE_DEPTH: usize = 16;

pub enum Request {
    Compile(Job),
    CheckBuiltin { rust_only: bool },
    Print(Listing),
}

pub enum Listing {
    Help,
    Version,
    Intrinsics,
    Helpers,
    Targets,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Product {
    #[default]
    Executable,
    Ir,
    Declarations,
}

#[derive(Default)]
pub struct Job {
    pub input: PathBuf,
    pub output: Option<PathBuf>,
    /// `-FE`
    pub output_dir: Option<PathBuf>,
    /// The output must not replace these.
    pub option_files: Vec<Metadata>,
    pub product: Product,
    pub timings: bool,
    /// For `pinion run`, the program's own arguments.
    pub run_with: Option<Vec<OsString>>,
}

pub fn parse(mut arguments: Vec<OsString>) -> Result<(Request, Options), String> {
    let mut parser = Parser::default();
    if arguments.first().is_some_and(|first| first == "run") {
        arguments.remove(0);
        parser.job.run_with = Some(Vec::new());
    }
    parser.read_all(arguments, 0)?;
    parser.options.cpu = parser.chosen_cpu()?;
    parser.options.error_format = parser.error_format();
    let request = match parser.request {
        Some(request) => request,
        None if parser.job.input.as_os_str().is_empty() => return Err("no input file".to_string()),
        None => Request::Compile(parser.job),
    };
    Ok((request, parser.options))
}

#[derive(Default)]
struct Parser {
    options: Options,
    job: Job,
    /// Set by an option that asks for something other than a compilation.
    request: Option<Request>,
    cpu: Option<OsString>,
    wants_json: bool,
    /// `None` leaves it to the terminal.
    wants_colour: Option<bool>,
}

type Arguments = std::vec::IntoIter<OsString>;

impl Parser {
    fn chosen_cpu(&self) -> Result<Cpu, String> {
        let target = self.options.target;
        let Some(cpu) = &self.cpu else { return Ok(Cpu::Baseline) };
        let mut names = target.cpus().to_vec();
        if target == Target::HOST {
            names.push(("native", Cpu::native()));
        }
        choose("--cpu", cpu, names).map_err(|message| format!("for {}, {message}", target.name()))
    }

    fn error_format(&self) -> Format {
        let terminal_has_colour = || {
            std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
                && std::io::stderr().is_terminal()
        };
        if self.wants_json {
            Format::Json
        } else if self.wants_colour.unwrap_or_else(terminal_has_colour) {
            Format::Coloured
        } else {
            Format::Plain
        }
    }

    fn read_all(&mut self, arguments: Vec<OsString>, depth: usize) -> Result<(), String> {
        let mut rest = arguments.into_iter();
        while let Some(argument) = rest.next() {
            match argument.as_bytes() {
                [b'-', b'-', option @ ..] => self.long_option(option, &mut rest)?,
                b"-o" => self.job.output = Some(rest.next().ok_or("`-o` needs a file name")?.into()),
                [b'-', option @ ..] => self.short_option(option)?,
                [b'@', file @ ..] => self.option_file(&path(file), depth)?,
                _ => self.input(argument, &mut rest)?,
            }
        }
        Ok(())
    }

    fn input(&mut self, file: OsString, rest: &mut Arguments) -> Result<(), String> {
        if !self.job.input.as_os_str().is_empty() {
            return Err(format!(
                "two input files: `{}` and `{}`",
                self.job.input.display(),
                Path::new(&file).display()
            ));
        }
        self.job.input = file.into();
        if let Some(program_arguments) = &mut self.job.run_with {
            program_arguments.extend(rest);
        }
        Ok(())
    }

    /// One argument a line, as in fpc's configuration files.
    fn option_file(&mut self, file: &Path, depth: usize) -> Result<(), String> {
        if depth == MAX_OPTION_FILE_DEPTH {
            return Err(format!("option files are nested more than {MAX_OPTION_FILE_DEPTH} deep"));
        }
        let (text, metadata) = read_file(file).map_err(|error| format!("cannot read `{}`: {error}", file.display()))?;
        self.job.option_files.extend(Some(metadata).filter(|found| found.is_file()));
        let mut arguments = Vec::new();
        for line in text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text).split(|&byte| byte == b'\n' || byte == b'\r') {
            match line.trim_ascii() {
                [b'#', first, ..] if first.is_ascii_alphabetic() => {
                    let line = String::from_utf8_lossy(line.trim_ascii());
                    return Err(format!(
                        "`{line}` in `{}`: a directive in an option file is not supported",
                        file.display()
                    ));
                }
                [] | [b'#' | b';', ..] => {}
                argument => arguments.push(OsStr::from_bytes(argument).to_os_string()),
            }
        }
        self.read_all(arguments, depth + 1)
    }

    fn long_option(&mut self, option: &[u8], rest: &mut Arguments) -> Result<(), String> {
        let (name, attached) = match option.iter().position(|&byte| byte == b'=') {
            Some(equals) => (&option[..equals], Some(&option[equals + 1..])),
            None => (option, None),
        };
        let name = String::from_utf8_lossy(name);
        let mut value = || match attached {
            Some(value) => Ok(OsStr::from_bytes(value).to_os_string()),
            None => rest.next().ok_or_else(|| format!("`--{name}` needs a value")),
        };
        match (&*name, attached) {
            ("help", None) => self.request = Some(Request::Print(Listing::Help)),
            ("version", None) => self.request = Some(Request::Print(Listing::Version)),
            ("check", None) => self.options.check_only = true,
            ("verify", None) => self.options.verify = true,
            ("timings", None) => self.job.timings = true,
            ("check-builtin", None | Some(b"rust")) => {
                self.request = Some(Request::CheckBuiltin { rust_only: attached.is_some() });
            }
            ("builtin", _) => self.options.builtin_dir = Some(value()?.into()),
            ("emit", _) => {
                let products =
                    vec![("exe", Product::Executable), ("ir", Product::Ir), ("declarations", Product::Declarations)];
                self.job.product = choose("--emit", &value()?, products)?;
            }
            ("cpu", _) => self.cpu = Some(value()?),
            ("error-format", _) => {
                self.wants_json = choose("--error-format", &value()?, vec![("human", false), ("json", true)])?;
            }
            ("color", _) => {
                let choices = vec![("auto", None), ("always", Some(true)), ("never", Some(false))];
                self.wants_colour = choose("--color", &value()?, choices)?;
            }
            ("print", _) => {
                let listings = vec![
                    ("intrinsics", Listing::Intrinsics),
                    ("helpers", Listing::Helpers),
                    ("targets", Listing::Targets),
                ];
                self.request = Some(Request::Print(choose("--print", &value()?, listings)?));
            }
            ("target", _) => {
                let targets = Target::ALL.iter().map(|&target| (target.name(), target)).collect();
                self.options.target = choose("--target", &value()?, targets)?;
            }
            _ => return Err(format!("unknown option `--{}`", String::from_utf8_lossy(option))),
        }
        Ok(())
    }

    fn short_option(&mut self, option: &[u8]) -> Result<(), String> {
        let text = String::from_utf8_lossy(option);
        let pascal = &mut self.options.pascal;
        match option {
            b"h" | b"?" => self.request = Some(Request::Print(Listing::Help)),
            [b'o', file @ ..] => self.job.output = Some(path(file)),
            [b'j', ..] => {
                let jobs = text[1..].parse().ok().filter(|&jobs| jobs > 0);
                self.options.jobs = jobs.ok_or("`-j` needs a number of threads, as in -j2")?;
            }
            b"O-" => self.options.opt_level = 0,
            [b'O', level @ b'0'..=b'4', ..] => self.options.opt_level = (level - b'0').min(3),
            b"Xs" | b"Xs-" => self.options.strip = option == b"Xs",
            b"g-" => (self.options.debug_info, pascal.check_heap) = (false, false),
            [b'g', details @ ..] => {
                self.options.debug_info = true;
                pascal.check_heap |= details.contains(&b'h');
            }
            [b'F', b'u', dirs @ ..] => pascal.unit_paths.extend(search_path(dirs)),
            [b'F', b'i', dirs @ ..] | [b'I', dirs @ ..] => pascal.include_paths.extend(search_path(dirs)),
            [b'F', b'l', dirs @ ..] => self.options.library_paths.extend(search_path(dirs)),
            [b'F', b'E', dir @ ..] => self.job.output_dir = Some(path(dir)),
            _ if [b"CpCOREAVX2".as_slice(), b"CfAVX2"].iter().any(|name| option.eq_ignore_ascii_case(name)) => {
                self.cpu = Some("x86-64-v3".into());
            }
            [b'd' | b'u' | b'M' | b'S' | b'C' | b'v', _, ..] | [b'F', b'a' | b'c' | b'N', _, ..] => {
                pascal.switches.push(text.into_owned())
            }
            // These steer fpc's own optimiser, unit files, linker and banner, and change no program's meaning.
            b"B" | b"l" | b"l-" | b"n" | b"Tlinux" | b"XX" | b"XS" | b"Xt" | b"Ur" => {}
            [b'O', b'a' | b'o' | b'p' | b's', ..] | [b'F', b'U' | b'o', ..] => {}
            _ => return Err(format!("unknown option `-{text}`")),
        }
        Ok(())
    }
}

fn choose<T>(option: &str, given: &OsStr, choices: Vec<(&str, T)>) -> Result<T, String> {
    let names = choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let chosen = choices.into_iter().find(|(name, _)| name.as_bytes() == given.as_bytes());
    chosen.map(|(_, choice)| choice).ok_or_else(|| format!("`{option}` takes one of: {names}"))
}

fn path(bytes: &[u8]) -> PathBuf {
    PathBuf::from(OsStr::from_bytes(bytes))
}

/// Directories separated by `;`, where a final `*` stands for every subdirectory.
fn search_path(list: &[u8]) -> Vec<PathBuf> {
    let mut dirs = Vec::new();
    for dir in list.split(|&byte| byte == b';').filter(|dir| !dir.is_empty()) {
        let Some(parent) = dir.strip_suffix(b"/*") else {
            dirs.push(path(dir));
            continue;
        };
        let entries = std::fs::read_dir(path(parent)).into_iter().flatten().flatten();
        let mut children: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|child| child.is_dir()).collect();
        children.sort();
        dirs.append(&mut children);
    }
    dirs
}
