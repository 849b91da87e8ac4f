//! Finds a shared library for the target, and reads its name and the symbols that it offers.

use std::path::{Path, PathBuf};

use crate::codegen::Platform;
use crate::session::Options;
use crate::support::Map;
use crate::target::DataLayout;

pub const SHT_DYNAMIC: u64 = 6;
pub const SHT_DYNSYM: u64 = 11;
const SHT_VERDEF: u64 = 0x6fff_fffd;
pub const SHT_VERSYM: u64 = 0x6fff_ffff;
pub const DT_NEEDED: u64 = 1;
const DT_SONAME: u64 = 14;
/// Marks a version of a symbol that is kept only for programs that were linked earlier.
const HIDDEN: u64 = 0x8000;

pub struct Library {
    /// What the loader knows it by.
    pub name: String,
    /// The libraries that the loader brings in with it.
    pub needed: Vec<String>,
    /// Each with its current version, if it has any.
    pub symbols: Map<String, Option<Version>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Version {
    pub name: String,
    pub hash: u64,
}

/// Takes `sqlite3`, `libsqlite3.so` or `libsqlite3.so.0`. The first two need no development package.
pub fn find(name: &str, options: &Options, platform: &Platform) -> Option<Library> {
    let prefix = if name.starts_with("lib") || name.contains(".so") { "" } else { "lib" };
    let file_name = format!("{prefix}{name}{}", if name.contains(".so") { "" } else { ".so" });
    let triple = format!("{}-linux-gnu", options.target.architecture());
    let system =
        ["/usr/local/lib", "/usr/lib/{}", "/lib/{}", "/usr/{}/lib", "/usr/lib64", "/lib64", "/usr/lib", "/lib"];
    let system = system.iter().map(|pattern| PathBuf::from(pattern.replace("{}", &triple)));
    let load = |path: &Path| {
        let bytes = std::fs::read(path).ok()?;
        Reader { bytes: &bytes, order: options.target.layout() }.library(path.file_name()?.to_str()?, platform)
    };
    options.library_paths.iter().cloned().chain(system).find_map(|directory| {
        load(&directory.join(&file_name)).or_else(|| load(&newest_numbered(&directory, &file_name)?))
    })
}

/// `NAME.N` for the highest number.
fn newest_numbered(directory: &Path, name: &str) -> Option<PathBuf> {
    let number = |file: &str| file.strip_prefix(name)?.strip_prefix('.')?.parse::<u32>().ok();
    let entries = std::fs::read_dir(directory).ok()?.flatten();
    let newest = entries.filter_map(|entry| number(entry.file_name().to_str()?)).max()?;
    Some(directory.join(format!("{name}.{newest}")))
}

/// Every read fails, and none panics, if the file is not what it should be.
#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    order: DataLayout,
}

impl<'a> Reader<'a> {
    fn from(self, offset: u64) -> Option<Reader<'a>> {
        Some(Reader { bytes: self.bytes.get(offset as usize..)?, ..self })
    }

    fn number(self, offset: u64, size: usize) -> Option<u64> {
        Some(self.order.read(self.from(offset)?.bytes.get(..size)?))
    }

    fn text(self, offset: u64) -> Option<String> {
        let bytes = self.from(offset)?.bytes;
        Some(String::from_utf8_lossy(&bytes[..bytes.iter().position(|&byte| byte == 0)?]).into_owned())
    }

    fn records(self, size: usize) -> impl Iterator<Item = Reader<'a>> {
        self.bytes.chunks_exact(size).map(move |bytes| Reader { bytes, ..self })
    }

    /// The contents of the first section of a kind, and of the one with its strings.
    fn section(self, kind: u64) -> Option<(Reader<'a>, Reader<'a>)> {
        let headers = self.from(self.number(40, 8)?)?;
        let contents = |header: Reader| {
            let bytes = self.from(header.number(24, 8)?)?.bytes.get(..header.number(32, 8)? as usize)?;
            Some(Reader { bytes, ..self })
        };
        let header = headers.records(64).take(self.number(60, 2)? as usize).find(|it| it.number(4, 4) == Some(kind))?;
        Some((contents(header)?, contents(headers.from(64 * header.number(40, 4)?)?)?))
    }

    fn library(self, file_name: &str, platform: &Platform) -> Option<Library> {
        if !self.bytes.starts_with(b"\x7fELF\x02") || self.number(18, 2)? != u64::from(platform.elf_machine) {
            return None;
        }
        let (dynamic, strings) = self.section(SHT_DYNAMIC)?;
        let names = |tag: u64| -> Option<Vec<String>> {
            let entries = dynamic.records(16).filter(|entry| entry.number(0, 8) == Some(tag));
            entries.map(|entry| strings.text(entry.number(8, 8)?)).collect()
        };
        let name = names(DT_SONAME)?.pop().unwrap_or_else(|| file_name.to_string());
        let (versions, numbers) = (self.versions().unwrap_or_default(), self.section(SHT_VERSYM));
        let ((table, strings), mut symbols) = (self.section(SHT_DYNSYM)?, Map::new());
        for (symbol, index) in table.records(24).zip(0..) {
            let version = numbers.and_then(|(numbers, _)| numbers.number(2 * index, 2)).unwrap_or(1);
            let is_defined = symbol.number(6, 2)? != 0;
            if is_defined && version & HIDDEN == 0 {
                symbols.insert(strings.text(symbol.number(0, 4)?)?, versions.get(&version).cloned());
            }
        }
        Some(Library { name, needed: names(DT_NEEDED)?, symbols })
    }

    /// By number. Number 1 stands for the library itself.
    fn versions(self) -> Option<Map<u64, Version>> {
        let ((mut entry, strings), mut versions) = (self.section(SHT_VERDEF)?, Map::new());
        loop {
            let (number, name) = (entry.number(4, 2)?, strings.text(entry.number(entry.number(12, 4)?, 4)?)?);
            if number > 1 {
                versions.insert(number, Version { name, hash: entry.number(8, 4)? });
            }
            match entry.number(16, 4)? {
                0 => return Some(versions),
                next => entry = entry.from(next)?,
            }
        }
    }
}
