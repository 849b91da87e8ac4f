//! Source files, and positions in them.
//!
//! All files share one 32-bit position space, so a place in any of them is a single integer. Positions depend on the
//! order in which files were loaded and must not reach the output; names, lines and columns may.

use std::fs::Metadata;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_TOTAL_BYTES: u64 = 2 << 30;

/// The positions `start..end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// No place at all: position 0 is in no file.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// The path as diagnostics show it.
    pub name: String,
    /// The bytes as saved, with any byte order mark.
    pub text: &'static [u8],
    /// The position of the first byte.
    pub start: u32,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The span of the bytes `start..end` of this file.
    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.start + start as u32, end: self.start + end as u32 }
    }

    /// Says why no reader could take this file for source text.
    pub fn defect(&self) -> Option<&'static str> {
        match self.text {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("it is encoded in UTF-32; save it as UTF-8"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                Some("it is encoded in UTF-16; save it as UTF-8")
            }
            text => text[..text.len().min(16)].contains(&0).then_some("it is a binary file, not source text"),
        }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![if self.text.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 }];
            for (index, &byte) in self.text.iter().enumerate() {
                if byte == b'\n' || (byte == b'\r' && self.text.get(index + 1) != Some(&b'\n')) {
                    starts.push(index as u32 + 1);
                }
            }
            starts
        })
    }
}

/// A position as people read it. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy)]
pub struct Place {
    pub file: &'static SourceFile,
    pub line: u32,
    pub column: u32,
}

impl Place {
    /// The whole line, without its ending.
    pub fn line_text(&self) -> &'static [u8] {
        let rest = &self.file.text[self.file.line_starts()[self.line as usize - 1] as usize..];
        &rest[..rest.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len())]
    }
}

/// Every file read so far. Files stay in memory until the compiler exits.
#[derive(Default)]
pub struct SourceMap {
    files: Mutex<Vec<&'static SourceFile>>,
    /// Devices and inodes, since a file's name as shown need not lead back to it.
    inputs: Mutex<Vec<(u64, u64)>>,
}

impl SourceMap {
    pub fn load(&self, path: &Path) -> io::Result<&'static SourceFile> {
        self.load_as(path, path.display().to_string())
    }

    pub fn load_as(&self, path: &Path, name: String) -> io::Result<&'static SourceFile> {
        let (text, metadata) = read_file(path)?;
        self.note_input(&metadata);
        if u64::from(next_start(&self.files.lock().unwrap())) + text.len() as u64 > MAX_TOTAL_BYTES {
            return Err(io::Error::other(format!("the sources pass the limit of {} GiB", MAX_TOTAL_BYTES >> 30)));
        }
        Ok(self.add(name, text.leak()))
    }

    pub fn add(&self, name: String, text: &'static [u8]) -> &'static SourceFile {
        let mut files = self.files.lock().unwrap();
        let file = SourceFile { name, text, start: next_start(&files), line_starts: OnceLock::new() };
        let file: &'static SourceFile = Box::leak(Box::new(file));
        files.push(file);
        file
    }

    pub fn file_at(&self, position: u32) -> Option<&'static SourceFile> {
        let files = self.files.lock().unwrap();
        let index = files.partition_point(|file| file.start <= position).checked_sub(1)?;
        Some(files[index])
    }

    pub fn place(&self, position: u32) -> Option<Place> {
        let file = self.file_at(position)?;
        let starts = file.line_starts();
        let offset = (position - file.start).max(starts[0]);
        let line = starts.partition_point(|&start| start <= offset);
        Some(Place { file, line: line as u32, column: offset - starts[line - 1] + 1 })
    }

    pub fn note_input(&self, file: &Metadata) {
        self.inputs.lock().unwrap().push((file.dev(), file.ino()));
    }

    pub fn is_input(&self, file: &Metadata) -> bool {
        self.inputs.lock().unwrap().contains(&(file.dev(), file.ino()))
    }
}

/// Leaves one spare position after each file, for its end.
/// Refuses a file past the limit, without reading it all.
pub fn read_file(path: &Path) -> io::Result<(Vec<u8>, Metadata)> {
    let file = std::fs::File::open(path)?;
    let metadata = file.metadata()?;
    let (size, mut text) = (metadata.len(), Vec::new());
    if size <= MAX_FILE_BYTES {
        text.reserve(size as usize + 1);
        // A pipe or a device has no size to check beforehand.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut text)?;
    }
    if size.max(text.len() as u64) > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok((text, metadata))
}

fn next_start(files: &[&'static SourceFile]) -> u32 {
    files.last().map_or(1, |file| file.start + file.text.len() as u32 + 1)
}
