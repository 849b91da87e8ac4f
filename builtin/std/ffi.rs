//! The strings of the operating system, which are any bytes, and the types of C.

use crate::borrow::Cow;
use crate::fmt::{self, Debug, Display};

pub type c_char = i8;
pub type c_int = i32;
pub type c_uint = u32;
pub type c_long = i64;
pub type c_ulong = u64;

#[repr(u8)]
pub enum c_void {
    Unused,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct OsStr {
    bytes: [u8],
}

#[derive(Clone, Default)]
pub struct OsString {
    pub(crate) bytes: Vec<u8>,
}

impl OsStr {
    pub fn new<S: ?Sized + AsRef<OsStr>>(text: &S) -> &OsStr {
        S::as_ref(text)
    }
    pub(crate) const fn of(bytes: &[u8]) -> &OsStr {
        unsafe { __transmute::<&[u8], &OsStr>(bytes) }
    }
    pub unsafe fn from_encoded_bytes_unchecked(bytes: &[u8]) -> &OsStr {
        OsStr::of(bytes)
    }
    pub fn as_encoded_bytes(&self) -> &[u8] {
        &self.bytes
    }
    pub fn len(&self) -> usize {
        self.bytes.len()
    }
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
    pub fn to_str(&self) -> Option<&str> {
        crate::str::from_utf8(&self.bytes).ok()
    }
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
    pub fn to_os_string(&self) -> OsString {
        OsString { bytes: self.bytes.to_vec() }
    }
    pub fn to_ascii_lowercase(&self) -> OsString {
        OsString { bytes: self.bytes.to_ascii_lowercase() }
    }
    pub fn to_ascii_uppercase(&self) -> OsString {
        OsString { bytes: self.bytes.to_ascii_uppercase() }
    }
    pub fn eq_ignore_ascii_case(&self, other: impl AsRef<OsStr>) -> bool {
        self.bytes.eq_ignore_ascii_case(&other.as_ref().bytes)
    }
    pub fn display(&self) -> Lossy<'_> {
        Lossy(self)
    }
}

/// Shows a string with its invalid bytes replaced.
pub struct Lossy<'a>(&'a OsStr);

impl Display for Lossy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string_lossy())
    }
}

impl Debug for Lossy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.0, f)
    }
}

impl Debug for OsStr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&*self.to_string_lossy(), f)
    }
}

impl ToOwned for OsStr {
    type Owned = OsString;
    fn to_owned(&self) -> OsString {
        self.to_os_string()
    }
}

impl OsString {
    pub const fn new() -> OsString {
        OsString { bytes: Vec::new() }
    }
    pub fn as_os_str(&self) -> &OsStr {
        OsStr::of(&self.bytes)
    }
    pub fn push(&mut self, text: impl AsRef<OsStr>) {
        self.bytes.extend_from_slice(&text.as_ref().bytes)
    }
    pub fn clear(&mut self) {
        self.bytes.clear()
    }
    pub fn into_encoded_bytes(self) -> Vec<u8> {
        self.bytes
    }
    pub fn into_string(self) -> Result<String, OsString> {
        String::from_utf8(self.bytes).map_err(|error| OsString { bytes: error.into_bytes() })
    }
}

dereference!([] OsString => OsStr, |text| *text.as_os_str());
order_as_target!([] OsString, OsStr);
defaults! { [] &OsStr = OsStr::of(&[]); }

views! {
    [] OsStr => OsStr, |text| text;
    [] OsString => OsStr, |text| text.as_os_str();
    [] str => OsStr, |text| OsStr::of(text.as_bytes());
    [] String => OsStr, |text| OsStr::of(text.as_bytes());
}

conversions! {
    [] String => OsString, |text| OsString { bytes: text.into_bytes() };
    [S: ?Sized + AsRef<OsStr>] &S => OsString, |text| OsStr::new(text).to_os_string();
}

macro_rules! equal_as_bytes {
    ($($left:ty, $right:ty;)*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { *OsStr::new(self) == *OsStr::new(other) }
        }
    )*};
}
equal_as_bytes! {
    OsString, OsString;
    OsString, OsStr;
    OsString, &OsStr;
    OsString, str;
    OsString, &str;
    OsStr, OsString;
    &OsStr, OsString;
    OsStr, str;
    str, OsStr;
    str, OsString;
    &str, OsString;
}
