//! Finds the test programs, and judges a run of one against its markers.
//!
//! A test is a source file, or a directory with a `main` file in it, whose other files belong to that test.
//! Directories named `support` hold units and modules that the tests beside them share.

use std::fs;
use std::path::{Path, PathBuf};

use super::markers::Markers;
use super::process::{Finished, Scratch, require_tool};
use super::{Outcome, require};

pub const SUPPORT: &str = "support";

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Pascal,
    Ir,
}

pub struct Program {
    pub root: PathBuf,
    pub language: Language,
    pub markers: Markers,
    /// The contents of `NAME.out`, which stands in for `prints` markers.
    pub output: Option<Vec<u8>>,
}

/// The name and root file of every test, in name order.
pub fn discover() -> Vec<(String, PathBuf)> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let mut roots = Vec::new();
    for group in ["ir", "pascal", "rust"] {
        collect_roots(&tests.join(group), &mut roots);
    }
    let name = |root: &Path| {
        let path = if is_main(root) { directory_of(root) } else { root };
        path.strip_prefix(&tests).unwrap_or(path).with_extension("").display().to_string()
    };
    let programs = roots.into_iter().map(|root| (name(&root), root));
    programs.chain(examples_in(&tests.join("../../docs"))).collect()
}

/// Copies out each `pascal` block of the documentation that has markers.
fn examples_in(docs: &Path) -> Vec<(String, PathBuf)> {
    let mut examples = Vec::new();
    for page in entries(docs) {
        let text = fs::read_to_string(&page).unwrap_or_default();
        let blocks = super::sessions::blocks(&text, "pascal");
        for (index, block) in blocks.filter(|block| block.contains("//~")).enumerate() {
            let name = format!("docs/{}/example{}", page.file_stem().unwrap_or_default().display(), index + 1);
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name).with_extension("pas");
            fs::create_dir_all(directory_of(&path))
                .and_then(|()| fs::write(&path, block))
                .expect("cannot copy an example");
            examples.push((name, path));
        }
    }
    examples
}

fn collect_roots(directory: &Path, roots: &mut Vec<PathBuf>) {
    let entries = entries(directory);
    if let Some(main) = entries.iter().find(|path| is_main(path)) {
        return roots.push(main.clone());
    }
    for path in entries {
        if language(&path).is_some() {
            roots.push(path);
        } else if !path.ends_with(SUPPORT) {
            collect_roots(&path, roots);
        }
    }
}

pub fn entries(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        vec![path.to_owned()]
    } else {
        entries(path).iter().flat_map(|path| files_under(path)).collect()
    }
}

/// The files that are the test's own, and so may carry its markers.
fn own_files(root: &Path) -> Vec<PathBuf> {
    files_under(if is_main(root) { directory_of(root) } else { root })
}

fn language(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "rs" => Some(Language::Rust),
        "pas" | "pp" | "lpr" | "dpr" => Some(Language::Pascal),
        "ir" => Some(Language::Ir),
        _ => None,
    }
}

fn is_main(path: &Path) -> bool {
    language(path).is_some() && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}

fn directory_of(file: &Path) -> &Path {
    file.parent().expect("a test is inside a directory")
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Program {
    pub fn read(root: &Path) -> Result<Program, String> {
        let mut markers = Markers::default();
        for file in own_files(root) {
            let bytes = fs::read(&file).map_err(|error| format!("{}: {error}", file.display()))?;
            markers.add_file(&file_name(&file), &String::from_utf8_lossy(&bytes))?;
        }
        let output = fs::read(root.with_extension("out")).ok();
        if output.is_some() && !markers.prints.is_empty() {
            return Err("a test has either `prints` markers or an .out file, not both".to_owned());
        }
        Ok(Program { root: root.to_owned(), language: language(root).expect("a root is source"), markers, output })
    }

    /// Where compilers run, so that the file names in messages are short and the same for all of them.
    pub fn directory(&self) -> &Path {
        directory_of(&self.root)
    }

    /// Every file that a compiler might read for this test.
    pub fn inputs(&self) -> Vec<PathBuf> {
        [
            own_files(&self.root),
            files_under(&self.root.with_extension("c")),
            files_under(&self.directory().join(SUPPORT)),
        ]
        .concat()
    }

    /// The flags that let pinion and fpc find the shared units.
    pub fn search_flags(&self) -> Vec<String> {
        let needed = self.language == Language::Pascal && self.directory().join(SUPPORT).is_dir();
        if needed { vec![format!("-Fu{SUPPORT}"), format!("-Fi{SUPPORT}")] } else { Vec::new() }
    }

    /// A test under `c/` needs the target's C library. If there is a NAME.c beside it, gcc makes libNAME.so of that.
    /// Yields the flag by which a compiler finds it.
    pub fn build_c_library(&self, architecture: &str, scratch: &Scratch) -> Outcome<Option<String>> {
        if !self.directory().ends_with("c") {
            return Ok(None);
        }
        let (gcc, source) = (format!("{architecture}-linux-gnu-gcc"), self.root.with_extension("c"));
        require_tool(Path::new(&gcc))?;
        let library = format!("lib{}", file_name(&self.root.with_extension("so")));
        if source.exists() && !scratch.path().join(&library).exists() {
            let command = [&gcc, "-O2", "-shared", "-fPIC", &source.display().to_string(), "-o", &library];
            scratch.run(scratch.path(), &command, "")?.succeeded()?;
        }
        Ok(Some(format!("-Fl{}", scratch.path().display())))
    }

    pub fn is_refused(&self) -> bool {
        !self.markers.errors.is_empty()
    }

    /// Whether compiling it leaves an executable to run.
    pub fn runs(&self) -> bool {
        !self.is_refused() && !self.markers.flags.iter().any(|flag| flag == "--check")
    }

    /// Checks standard output and the exit code.
    pub fn judge(&self, run: &Finished) -> Outcome {
        let printed = String::from_utf8_lossy(&run.stdout);
        let difference = match &self.output {
            Some(expected) if *expected == run.stdout => None,
            Some(expected) => first_difference(String::from_utf8_lossy(expected).split('\n'), printed.split('\n'))
                .or(Some("the output differs in bytes that are not UTF-8".to_owned())),
            None => {
                first_difference(self.markers.prints.iter().map(String::as_str), printed.lines().map(str::trim_end))
            }
        };
        let exit = self.markers.exit;
        require(difference.is_none() && run.code == exit, || {
            let difference = difference.unwrap_or(format!("expected exit code {exit}"));
            format!("{difference}\n{}", run.summary())
        })
    }
}

fn first_difference<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let show = |line: Option<&str>| line.map_or("(the end)".to_owned(), |line| format!("{line:?}"));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next())).take_while(|pair| *pair != (None, None));
    let (line, (expected, actual)) = (1..).zip(pairs).find(|(_, (expected, actual))| expected != actual)?;
    Some(format!("line {line} of the output\n  expected {}\n  but got  {}", show(expected), show(actual)))
}
