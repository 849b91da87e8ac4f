//! Errors of input and output, with Linux's numbers and the customary texts.

use crate::fmt::{self, Debug, Display};

pub struct Error(Cause);

enum Cause {
    Os(i32),
    Kind(ErrorKind),
    Custom(Box<(ErrorKind, Box<dyn crate::error::Error + Send + Sync>)>),
}

macro_rules! error_kinds {
    ($($kind:ident $description:literal $($code:literal)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ErrorKind {
            $($kind,)*
        }

        fn kind_of(code: i32) -> ErrorKind {
            match code {
                $($($code => ErrorKind::$kind,)*)*
                _ => ErrorKind::Uncategorized,
            }
        }

        impl Display for ErrorKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(ErrorKind::$kind => $description,)* })
            }
        }
    };
}
error_kinds! {
    NotFound "entity not found" 2;
    PermissionDenied "permission denied" 1 13;
    BrokenPipe "broken pipe" 32;
    AlreadyExists "entity already exists" 17;
    WouldBlock "operation would block" 11;
    NotADirectory "not a directory" 20;
    IsADirectory "is a directory" 21;
    DirectoryNotEmpty "directory not empty" 39;
    ReadOnlyFilesystem "read-only filesystem or storage medium" 30;
    InvalidInput "invalid input parameter" 22;
    InvalidData "invalid data";
    TimedOut "timed out" 110;
    WriteZero "write zero";
    StorageFull "no storage space" 28;
    NotSeekable "seek on unseekable file" 29;
    FileTooLarge "file too large" 27;
    ResourceBusy "resource busy" 16;
    ExecutableFileBusy "executable file busy" 26;
    CrossesDevices "cross-device link or rename" 18;
    TooManyLinks "too many links" 31;
    InvalidFilename "invalid filename" 36;
    ArgumentListTooLong "argument list too long" 7;
    Interrupted "operation interrupted" 4;
    Unsupported "unsupported" 38 95;
    UnexpectedEof "unexpected end of file";
    OutOfMemory "out of memory" 12;
    Other "other error";
    Uncategorized "uncategorized error";
}

/// The text of each error number, from zero.
static MESSAGES: &str = "Success|Operation not permitted|No such file or directory|No such process|\
    Interrupted system call|Input/output error|No such device or address|Argument list too long|Exec format error|\
    Bad file descriptor|No child processes|Resource temporarily unavailable|Cannot allocate memory|Permission denied|\
    Bad address|Block device required|Device or resource busy|File exists|Invalid cross-device link|No such device|\
    Not a directory|Is a directory|Invalid argument|Too many open files in system|Too many open files|\
    Inappropriate ioctl for device|Text file busy|File too large|No space left on device|Illegal seek|\
    Read-only file system|Too many links|Broken pipe|Numerical argument out of domain|Numerical result out of range|\
    Resource deadlock avoided|File name too long|No locks available|Function not implemented|Directory not empty|\
    Too many levels of symbolic links";

fn message_of(code: i32) -> &'static str {
    MESSAGES.split('|').nth(code as usize).unwrap_or("Unknown error")
}

impl Error {
    pub fn new<E: Into<Box<dyn crate::error::Error + Send + Sync>>>(kind: ErrorKind, error: E) -> Error {
        Error(Cause::Custom(Box::new((kind, error.into()))))
    }
    pub fn other<E: Into<Box<dyn crate::error::Error + Send + Sync>>>(error: E) -> Error {
        Error::new(ErrorKind::Other, error)
    }
    pub fn from_raw_os_error(code: i32) -> Error {
        Error(Cause::Os(code))
    }
    pub fn raw_os_error(&self) -> Option<i32> {
        if let Cause::Os(code) = self.0 { Some(code) } else { None }
    }

    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            Cause::Os(code) => kind_of(*code),
            Cause::Kind(kind) => *kind,
            Cause::Custom(custom) => custom.0,
        }
    }
}

conversions! { [] ErrorKind => Error, |kind| Error(Cause::Kind(kind)); }

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Os(code) => write!(f, "{} (os error {})", message_of(*code), *code),
            Cause::Kind(kind) => Display::fmt(kind, f),
            Cause::Custom(custom) => Display::fmt(&custom.1, f),
        }
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Os(code) => f
                .debug_struct("Os")
                .field("code", code)
                .field("kind", &self.kind())
                .field("message", &message_of(*code))
                .finish(),
            Cause::Kind(kind) => f.debug_tuple("Kind").field(kind).finish(),
            Cause::Custom(custom) => {
                f.debug_struct("Custom").field("kind", &custom.0).field("error", &custom.1).finish()
            }
        }
    }
}

impl crate::error::Error for Error {}
