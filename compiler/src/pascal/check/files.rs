//! Finds the files of units and includes, in any letter case.

use super::*;
use crate::diagnostics::{did_you_mean, resembling};
use crate::pascal::scan::Lexer;

const UNIT_EXTENSIONS: &[&str] = &["pp", "pas"];
const LIBRARY_DIRECTORIES: &[&str] = &["builtin/pascal", "lib"];

pub fn directory_of(file: &SourceFile) -> PathBuf {
    Path::new(&file.name).parent().map(Path::to_path_buf).unwrap_or_default()
}

pub fn base_name(file: &SourceFile) -> &str {
    file.name.rsplit('/').next().unwrap_or("")
}

fn shown(directory: &Path) -> &Path {
    if directory.as_os_str().is_empty() { Path::new(".") } else { directory }
}

impl Checker<'_> {
    /// Follows a relative path whose parts may be in any letter case.
    fn find_file(&mut self, directory: &Path, relative: &str) -> Option<PathBuf> {
        let mut path = directory.join(relative);
        if !path.is_file() {
            path = if relative.starts_with('/') { PathBuf::from("/") } else { directory.to_path_buf() };
            for part in relative.split('/').filter(|part| !part.is_empty()) {
                let entry = if part == "." || part == ".." { part.to_string() } else { self.find_entry(&path, part)? };
                path.push(entry);
            }
        }
        path.is_file().then_some(path)
    }

    fn find_entry(&mut self, directory: &Path, name: &str) -> Option<String> {
        let entries = self.directories.get_or_insert_with(directory.display().to_string(), || {
            let Ok(entries) = std::fs::read_dir(shown(directory)) else { return Vec::new() };
            entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
        });
        // The greatest is the one with most lower case, and does not depend on the order of the listing.
        entries.iter().filter(|entry| entry.eq_ignore_ascii_case(name)).max().cloned()
    }

    pub fn load_bytes(&mut self, path: &Path, span: Span) -> Parsed<&'static SourceFile> {
        self.session
            .sources
            .load(path)
            .map_err(|error| self.error(span, format!("cannot read `{}`: {error}", path.display())))
    }

    pub fn load_file(&mut self, path: &Path, span: Span) -> Parsed<Lexer> {
        let file = self.load_bytes(path, span)?;
        self.session.require_text(file)?;
        Ok(Lexer::new(file))
    }

    /// A `*` stands for the name of the unit's file.
    pub fn find_resource(&mut self, name: &str) -> Option<PathBuf> {
        let unit = self.stream.inputs.first()?.file;
        let name =
            name.replace('\\', "/").replacen('*', base_name(unit).rsplit_once('.').map_or("", |parts| parts.0), 1);
        let directories = [directory_of(unit), directory_of(self.stream.inputs.last()?.file), PathBuf::new()];
        let names = [format!("{name}.res"), name];
        directories.iter().find_map(|directory| names.iter().rev().find_map(|name| self.find_file(directory, name)))
    }

    fn unit_directories(&self, name: &str) -> Vec<PathBuf> {
        let mut directories = Vec::new();
        if self.program.units.get(self.cx.unit).is_some_and(|user| !user.is_embedded)
            && !matches!(name, "system" | "objpas")
        {
            directories.extend(self.stream.inputs.first().map(|input| directory_of(input.file)));
            directories.extend(self.unit_paths.iter().cloned());
            directories.dedup();
        }
        directories
    }

    /// The name is in lower case.
    pub fn unit_exists(&mut self, name: &str) -> bool {
        let directories = self.unit_directories(name);
        let is_in = |directory: &PathBuf| {
            UNIT_EXTENSIONS.iter().any(|extension| self.find_file(directory, &format!("{name}.{extension}")).is_some())
        };
        directories.iter().any(is_in) || self.session.library_file(&format!("lib/{name}.pas")).is_some()
    }

    /// Also says whether the unit is one of pinion's own. `explicit` is the path after `in`.
    pub fn find_unit(&mut self, unit: Ident, explicit: Option<String>) -> Parsed<(Lexer, bool)> {
        let name = self.text(unit.name);
        let directories = self.unit_directories(name);
        let candidates = match explicit {
            Some(path) => vec![path.replace('\\', "/")],
            None => UNIT_EXTENSIONS.iter().map(|extension| format!("{name}.{extension}")).collect(),
        };
        for directory in &directories {
            if let Some(path) = candidates.iter().find_map(|candidate| self.find_file(directory, candidate)) {
                return Ok((self.load_file(&path, unit.span)?, false));
            }
        }
        for directory in LIBRARY_DIRECTORIES {
            for path in [format!("{directory}/{name}.pas"), format!("{directory}/{name}/{name}.pas")] {
                if let Some(file) = self.session.library_file(&path) {
                    return Ok((Lexer::new(file), true));
                }
            }
        }
        let places: Vec<String> =
            directories.iter().map(|directory| format!("`{}`, ", shown(directory).display())).collect();
        let message = format!("cannot find unit `{}`", self.text(unit.spelling));
        let note = format!("looked in {}and among pinion's own units; `-Fu` adds a directory", places.concat());
        self.session.diagnostics.report(Diagnostic::error(unit.span, message).note(Span::NONE, note));
        let help = resembling(name, advice::library_units()).into_iter().next().map(did_you_mean);
        self.session.diagnostics.advise(unit.span, help);
        Err(Reported)
    }

    pub fn find_include(&mut self, name: &str, span: Span) -> Parsed<Lexer> {
        let own_name =
            self.stream.inputs.last().map_or("", |input| base_name(input.file).split('.').next().unwrap_or(""));
        let name = name.replace('\\', "/").replacen('*', own_name, 1);
        let mut directories: Vec<PathBuf> =
            self.stream.inputs.iter().rev().map(|input| directory_of(input.file)).collect();
        if self.program.units[self.cx.unit].is_embedded {
            let mut directory = directories.swap_remove(0);
            let mut rest = name.as_str();
            while let Some(below) = rest.strip_prefix("../") {
                directory.pop();
                rest = below;
            }
            let path = format!("{}/{rest}", directory.display());
            if let Some(file) = self.session.library_file(&path) {
                return Ok(Lexer::new(file));
            }
            directories.clear();
        } else {
            directories
                .extend(self.stream.include_paths.iter().chain(&self.session.options.pascal.include_paths).cloned());
            directories.push(PathBuf::new());
        }
        for extension in ["", ".inc", ".pp", ".pas"] {
            let relative = format!("{name}{extension}");
            if let Some(path) = directories.iter().find_map(|directory| self.find_file(directory, &relative)) {
                return self.load_file(&path, span);
            }
        }
        Err(self.error(span, format!("cannot find the include file `{name}`")))
    }
}
