//! The arguments, variables and directories of the process.

use kernel::{files, process};

use crate::ffi::{OsStr, OsString};
use crate::path::{Path, PathBuf};
use crate::sync::{LazyLock, Mutex};
use crate::{fmt, io, sys, vec};

pub mod consts {
    pub const OS: &str = "linux";
    pub const FAMILY: &str = "unix";
    pub const EXE_SUFFIX: &str = "";
    pub const ARCH: &str = if cfg!(target_arch = "x86_64") {
        "x86_64"
    } else if cfg!(target_arch = "aarch64") {
        "aarch64"
    } else {
        "s390x"
    };
}

pub type Args = vec::IntoIter<String>;
pub type ArgsOs = vec::IntoIter<OsString>;
pub type Vars = vec::IntoIter<(String, String)>;
pub type VarsOs = vec::IntoIter<(OsString, OsString)>;

/// The strings of a list that ends in a null pointer.
unsafe fn strings(mut list: *const *const u8) -> Vec<OsString> {
    let mut strings = Vec::new();
    while !(*list).is_null() {
        strings.push(sys::until_zero(*list).to_os_string());
        list = list.add(1);
    }
    strings
}

fn unicode(text: OsString) -> String {
    text.into_string().unwrap()
}

pub fn args_os() -> ArgsOs {
    unsafe { strings(process::kernel_arguments()).into_iter() }
}
pub fn args() -> Args {
    args_os().map(unicode).collect::<Vec<String>>().into_iter()
}

static VARIABLES: LazyLock<Mutex<Vec<(OsString, OsString)>>> = LazyLock::new(initial_variables);

fn initial_variables() -> Mutex<Vec<(OsString, OsString)>> {
    let split = |definition: OsString| {
        let equals = crate::str::find_byte(&definition.bytes, b'=')?;
        Some((
            OsStr::of(&definition.bytes[..equals]).to_os_string(),
            OsStr::of(&definition.bytes[equals + 1..]).to_os_string(),
        ))
    };
    Mutex::new(unsafe { strings(process::kernel_environment()) }.into_iter().filter_map(split).collect())
}

pub fn vars_os() -> VarsOs {
    VARIABLES.lock().unwrap().to_vec().into_iter()
}
pub fn vars() -> Vars {
    vars_os().map(|(name, value)| (unicode(name), unicode(value))).collect::<Vec<(String, String)>>().into_iter()
}

pub fn var_os(name: impl AsRef<OsStr>) -> Option<OsString> {
    VARIABLES.lock().unwrap().iter().find(|variable| variable.0 == *name.as_ref()).map(|variable| variable.1.clone())
}

pub fn var(name: impl AsRef<OsStr>) -> Result<String, VarError> {
    var_os(name).ok_or(VarError::NotPresent)?.into_string().map_err(VarError::NotUnicode)
}

pub unsafe fn set_var(name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) {
    remove_var(&name);
    VARIABLES.lock().unwrap().push((name.as_ref().to_os_string(), value.as_ref().to_os_string()));
}

pub unsafe fn remove_var(name: impl AsRef<OsStr>) {
    VARIABLES.lock().unwrap().retain(|variable| variable.0 != *name.as_ref())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VarError {
    NotPresent,
    NotUnicode(OsString),
}

impl fmt::Display for VarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            VarError::NotPresent => f.write_str("environment variable not found"),
            VarError::NotUnicode(value) => write!(f, "environment variable was not valid unicode: {:?}", value),
        }
    }
}

impl crate::error::Error for VarError {}

pub fn split_paths<S: ?Sized + AsRef<OsStr>>(list: &S) -> impl Iterator<Item = PathBuf> {
    OsStr::new(list).as_encoded_bytes().split(|byte| *byte == b':').map(|path| PathBuf::from(OsStr::of(path)))
}

pub fn current_dir() -> io::Result<PathBuf> {
    let mut buffer = [0u8; sys::PATH_LIMIT];
    let len = sys::check(unsafe { files::kernel_current_directory(buffer.as_mut_ptr(), buffer.len()) })?;
    Ok(PathBuf::from(OsStr::of(&buffer[..len - 1])))
}

pub fn set_current_dir(path: impl AsRef<Path>) -> io::Result<()> {
    sys::check_done(unsafe { files::kernel_change_directory(sys::terminated(path.as_ref().as_os_str())?.as_ptr()) })
}

pub fn current_exe() -> io::Result<PathBuf> {
    crate::fs::read_link("/proc/self/exe")
}
pub fn temp_dir() -> PathBuf {
    var_os("TMPDIR").map_or_else(|| PathBuf::from("/tmp"), PathBuf::from)
}
pub fn home_dir() -> Option<PathBuf> {
    var_os("HOME").map(PathBuf::from)
}
