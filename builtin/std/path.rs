//! Paths, as sequences of components.

pub use crate::ffi::Lossy as Display;

use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::ffi::{OsStr, OsString};
use crate::hash::{Hash, Hasher};
use crate::{fmt, fs, io};

pub const MAIN_SEPARATOR: char = '/';
pub const MAIN_SEPARATOR_STR: &str = "/";

pub fn is_separator(character: char) -> bool {
    character == MAIN_SEPARATOR
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(crate::env::current_dir()?.join(path).components().collect())
}

#[repr(transparent)]
pub struct Path {
    bytes: [u8],
}

#[derive(Clone, Default)]
pub struct PathBuf {
    bytes: Vec<u8>,
}

/// There are no prefixes on Linux, but programs match on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefixComponent<'a>(&'a OsStr);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component<'a> {
    Prefix(PrefixComponent<'a>),
    RootDir,
    CurDir,
    ParentDir,
    Normal(&'a OsStr),
}

impl<'a> Component<'a> {
    fn of(name: &'a [u8]) -> Component<'a> {
        match name {
            [] => Component::RootDir,
            [b'.'] => Component::CurDir,
            [b'.', b'.'] => Component::ParentDir,
            _ => Component::Normal(OsStr::of(name)),
        }
    }

    pub fn as_os_str(self) -> &'a OsStr {
        match self {
            Component::RootDir => OsStr::new("/"),
            Component::CurDir => OsStr::new("."),
            Component::ParentDir => OsStr::new(".."),
            Component::Normal(name) | Component::Prefix(PrefixComponent(name)) => name,
        }
    }
}

#[derive(Clone)]
pub struct Components<'a> {
    /// Has no needless separator or `.` at its end, nor at its start once a component is taken from there.
    rest: &'a [u8],
}

impl<'a> Components<'a> {
    pub fn as_path(&self) -> &'a Path {
        Path::of(self.rest)
    }

    fn trimmed(mut rest: &'a [u8]) -> Components<'a> {
        while let [_, .., b'/'] | [.., b'/', b'.'] = rest {
            rest = &rest[..rest.len() - 1];
        }
        Components { rest }
    }
}

impl<'a> Iterator for Components<'a> {
    type Item = Component<'a>;
    fn next(&mut self) -> Option<Component<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (name, mut rest) = self.rest.split_at(crate::str::find_byte(self.rest, b'/').unwrap_or(self.rest.len()));
        while let [b'/', ..] | [b'.', b'/', ..] = rest {
            rest = &rest[1..];
        }
        self.rest = rest;
        Some(Component::of(name))
    }
}

impl<'a> DoubleEndedIterator for Components<'a> {
    fn next_back(&mut self) -> Option<Component<'a>> {
        if let [] | [b'/'] = self.rest {
            return self.next();
        }
        let (rest, name) =
            self.rest.split_at(self.rest.iter().rposition(|byte| *byte == b'/').map_or(0, |separator| separator + 1));
        *self = Components::trimmed(rest);
        Some(Component::of(name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripPrefixError(());

error_message!(StripPrefixError, |_| "prefix not found");

impl Path {
    pub fn new<S: ?Sized + AsRef<OsStr>>(text: &S) -> &Path {
        Path::of(OsStr::new(text).as_encoded_bytes())
    }
    fn of(bytes: &[u8]) -> &Path {
        unsafe { __transmute::<&[u8], &Path>(bytes) }
    }
    pub fn as_os_str(&self) -> &OsStr {
        OsStr::of(&self.bytes)
    }
    pub fn to_str(&self) -> Option<&str> {
        self.as_os_str().to_str()
    }
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        self.as_os_str().to_string_lossy()
    }
    pub fn to_path_buf(&self) -> PathBuf {
        PathBuf { bytes: self.bytes.to_vec() }
    }
    pub fn display(&self) -> Display<'_> {
        self.as_os_str().display()
    }
    pub fn has_root(&self) -> bool {
        matches!(self.bytes, [b'/', ..])
    }
    pub fn is_absolute(&self) -> bool {
        self.has_root()
    }
    pub fn is_relative(&self) -> bool {
        !self.has_root()
    }
    pub fn components(&self) -> Components<'_> {
        Components::trimmed(&self.bytes)
    }
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &OsStr> {
        self.components().map(Component::as_os_str)
    }
    pub fn ancestors(&self) -> impl Iterator<Item = &Path> {
        crate::iter::successors(Some(self), |path| path.parent())
    }

    pub fn parent(&self) -> Option<&Path> {
        let mut components = self.components();
        match components.next_back()? {
            Component::RootDir => None,
            _ => Some(components.as_path()),
        }
    }

    pub fn file_name(&self) -> Option<&OsStr> {
        if let Component::Normal(name) = self.components().next_back()? { Some(name) } else { None }
    }
    pub fn file_stem(&self) -> Option<&OsStr> {
        Some(self.stem_and_extension()?.0)
    }
    pub fn extension(&self) -> Option<&OsStr> {
        self.stem_and_extension()?.1
    }

    fn stem_and_extension(&self) -> Option<(&OsStr, Option<&OsStr>)> {
        let name = self.file_name()?.as_encoded_bytes();
        Some(match name.iter().rposition(|byte| *byte == b'.') {
            None | Some(0) => (OsStr::of(name), None),
            Some(dot) => (OsStr::of(&name[..dot]), Some(OsStr::of(&name[dot + 1..]))),
        })
    }

    pub fn strip_prefix(&self, prefix: impl AsRef<Path>) -> Result<&Path, StripPrefixError> {
        let mut rest = self.components();
        if prefix.as_ref().components().all(|component| rest.next() == Some(component)) {
            Ok(rest.as_path())
        } else {
            Err(StripPrefixError(()))
        }
    }

    pub fn starts_with(&self, prefix: impl AsRef<Path>) -> bool {
        self.strip_prefix(prefix).is_ok()
    }

    pub fn ends_with(&self, suffix: impl AsRef<Path>) -> bool {
        let mut rest = self.components();
        suffix.as_ref().components().rev().all(|component| rest.next_back() == Some(component))
    }

    pub fn join(&self, path: impl AsRef<Path>) -> PathBuf {
        let mut joined = self.to_path_buf();
        joined.push(path);
        joined
    }

    pub fn with_file_name(&self, name: impl AsRef<OsStr>) -> PathBuf {
        let mut path = self.to_path_buf();
        path.set_file_name(name);
        path
    }

    pub fn with_extension(&self, extension: impl AsRef<OsStr>) -> PathBuf {
        let mut path = self.to_path_buf();
        path.set_extension(extension);
        path
    }

    pub fn with_added_extension(&self, extension: impl AsRef<OsStr>) -> PathBuf {
        let Some(name) = self.file_name().filter(|_| !extension.as_ref().is_empty()) else { return self.to_path_buf() };
        self.with_file_name(OsStr::of(&[name.as_encoded_bytes(), extension.as_ref().as_encoded_bytes()].join(&b'.')))
    }

    pub fn metadata(&self) -> io::Result<fs::Metadata> {
        fs::metadata(self)
    }
    pub fn symlink_metadata(&self) -> io::Result<fs::Metadata> {
        fs::symlink_metadata(self)
    }
    pub fn canonicalize(&self) -> io::Result<PathBuf> {
        fs::canonicalize(self)
    }
    pub fn read_link(&self) -> io::Result<PathBuf> {
        fs::read_link(self)
    }
    pub fn read_dir(&self) -> io::Result<fs::ReadDir> {
        fs::read_dir(self)
    }
    pub fn exists(&self) -> bool {
        self.metadata().is_ok()
    }
    pub fn try_exists(&self) -> io::Result<bool> {
        fs::exists(self)
    }
    pub fn is_file(&self) -> bool {
        self.metadata().is_ok_and(|metadata| metadata.is_file())
    }
    pub fn is_dir(&self) -> bool {
        self.metadata().is_ok_and(|metadata| metadata.is_dir())
    }
    pub fn is_symlink(&self) -> bool {
        self.symlink_metadata().is_ok_and(|metadata| metadata.is_symlink())
    }
}

impl PathBuf {
    pub const fn new() -> PathBuf {
        PathBuf { bytes: Vec::new() }
    }
    pub fn with_capacity(capacity: usize) -> PathBuf {
        PathBuf { bytes: Vec::with_capacity(capacity) }
    }
    pub fn as_path(&self) -> &Path {
        Path::of(&self.bytes)
    }
    pub fn into_os_string(self) -> OsString {
        OsString { bytes: self.bytes }
    }
    pub fn as_mut_os_string(&mut self) -> &mut OsString {
        unsafe { &mut *(self as *mut PathBuf as *mut OsString) }
    }
    pub fn clear(&mut self) {
        self.bytes.clear()
    }
    pub fn push(&mut self, path: impl AsRef<Path>) {
        self.append(path.as_ref())
    }

    fn append(&mut self, path: &Path) {
        if path.has_root() {
            self.bytes.clear();
        } else if self.bytes.last().is_some_and(|last| *last != b'/') {
            self.bytes.push(b'/');
        }
        self.bytes.extend_from_slice(&path.bytes);
    }

    pub fn pop(&mut self) -> bool {
        let Some(parent) = self.parent() else { return false };
        self.bytes.truncate(parent.bytes.len());
        true
    }

    pub fn set_file_name(&mut self, name: impl AsRef<OsStr>) {
        if self.file_name().is_some() {
            self.pop();
        }
        self.append(Path::new(&name));
    }

    pub fn set_extension(&mut self, extension: impl AsRef<OsStr>) -> bool {
        let Some(stem) = self.file_stem() else { return false };
        let stem_end = stem.as_encoded_bytes().as_ptr_range().end as usize - self.bytes.as_ptr() as usize;
        self.bytes.truncate(stem_end);
        if !extension.as_ref().is_empty() {
            self.bytes.push(b'.');
            self.bytes.extend_from_slice(extension.as_ref().as_encoded_bytes());
        }
        true
    }
}

dereference!([] PathBuf => Path, |path| *path.as_path());
order_as_target!([] PathBuf, Path);

macro_rules! equal_as_paths {
    ($($left:ty, $right:ty;)*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { Ord::cmp(Path::new(self), Path::new(other)).is_eq() }
        }
    )*};
}
equal_as_paths! {
    Path, Path;
    Path, PathBuf;
    &Path, PathBuf;
    PathBuf, PathBuf;
    PathBuf, Path;
    PathBuf, &Path;
    Path, OsStr;
    Path, str;
}

impl Eq for Path {}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Path) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Path) -> Ordering {
        Iterator::cmp(self.components(), other.components())
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for component in self.components() {
            component.hash(state);
        }
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_os_str(), f)
    }
}

impl ToOwned for Path {
    type Owned = PathBuf;
    fn to_owned(&self) -> PathBuf {
        self.to_path_buf()
    }
}

impl<P: AsRef<Path>> Extend<P> for PathBuf {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) {
        for path in paths {
            self.push(path);
        }
    }
}

impl<P: AsRef<Path>> FromIterator<P> for PathBuf {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> PathBuf {
        let mut joined = PathBuf::new();
        joined.extend(paths);
        joined
    }
}

impl crate::str::FromStr for PathBuf {
    type Err = crate::convert::Infallible;
    fn from_str(text: &str) -> Result<PathBuf, Self::Err> {
        Ok(PathBuf::from(text))
    }
}

views! {
    [] Path => OsStr, |path| path.as_os_str();
    [] PathBuf => OsStr, |path| path.as_os_str();
    [] Component<'_> => OsStr, |component| component.as_os_str();
    [] Path => Path, |path| path;
    [] PathBuf => Path, |path| path.as_path();
    [] Component<'_> => Path, |component| Path::new(component);
    [] OsStr => Path, |text| Path::new(text);
    [] OsString => Path, |text| Path::new(text);
    [] str => Path, |text| Path::new(text);
    [] String => Path, |text| Path::new(text);
}

conversions! {
    [S: ?Sized + AsRef<OsStr>] &S => PathBuf, |text| Path::new(text).to_path_buf();
    [] String => PathBuf, |text| PathBuf { bytes: text.into_bytes() };
    [] OsString => PathBuf, |text| PathBuf { bytes: text.bytes };
    [] PathBuf => OsString, |path| path.into_os_string();
    ['a] &'a Path => Cow<'a, Path>, |path| Cow::Borrowed(path);
    ['a] PathBuf => Cow<'a, Path>, |path| Cow::Owned(path);
}
