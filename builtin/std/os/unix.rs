//! The Unix extensions of strings, files and processes.

/// Declares a trait, and implements it for one type.
macro_rules! extension {
    ($extension:ident for $subject:ty { $(fn $method:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)* }) => {
        pub trait $extension {
            $(fn $method($($parameters)*) $(-> $result)?;)*
        }
        impl $extension for $subject {
            $(fn $method($($parameters)*) $(-> $result)? $body)*
        }
    };
}

pub mod prelude {
    pub use super::{ffi::*, fs::*, io::*, process::*};
}

pub mod ffi {
    use crate::ffi::{OsStr, OsString};

    extension!(OsStrExt for OsStr {
        fn from_bytes(bytes: &[u8]) -> &Self { OsStr::of(bytes) }
        fn as_bytes(&self) -> &[u8] { self.as_encoded_bytes() }
    });

    extension!(OsStringExt for OsString {
        fn from_vec(bytes: Vec<u8>) -> Self { OsString { bytes } }
        fn into_vec(self) -> Vec<u8> { self.bytes }
    });
}

pub mod fs {
    use crate::fs::{FileType, Metadata, OpenOptions, Permissions, terminated};
    use crate::path::Path;

    pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> crate::io::Result<()> {
        crate::sys::check_done(unsafe {
            kernel::files::kernel_make_link(terminated(target)?.as_ptr(), terminated(link)?.as_ptr())
        })
    }

    extension!(OpenOptionsExt for OpenOptions {
        fn mode(&mut self, mode: u32) -> &mut Self { self.mode = mode; self }
        fn custom_flags(&mut self, flags: i32) -> &mut Self { self.custom_flags = flags; self }
    });

    extension!(PermissionsExt for Permissions {
        fn mode(&self) -> u32 { self.mode }
        fn set_mode(&mut self, mode: u32) { self.mode = mode; }
        fn from_mode(mode: u32) -> Self { Permissions { mode } }
    });

    extension!(MetadataExt for Metadata {
        fn dev(&self) -> u64 { device_number(self.0.device[0] as u64, self.0.device[1] as u64) }
        fn ino(&self) -> u64 { self.0.inode }
        fn mode(&self) -> u32 { self.0.mode as u32 }
        fn nlink(&self) -> u64 { self.0.links as u64 }
        fn uid(&self) -> u32 { self.0.user }
        fn gid(&self) -> u32 { self.0.group }
        fn size(&self) -> u64 { self.0.size }
        fn mtime(&self) -> i64 { self.0.modified.seconds }
        fn mtime_nsec(&self) -> i64 { self.0.modified.nanoseconds as i64 }
    });

    fn device_number(major: u64, minor: u64) -> u64 {
        (major >> 12) << 44 | (minor >> 8) << 20 | (major & 0xfff) << 8 | minor & 0xff
    }

    extension!(FileTypeExt for FileType {
        fn is_fifo(&self) -> bool { self.0 == 0o010000 }
        fn is_char_device(&self) -> bool { self.0 == 0o020000 }
        fn is_block_device(&self) -> bool { self.0 == 0o060000 }
        fn is_socket(&self) -> bool { self.0 == 0o140000 }
    });
}

pub mod io {
    use crate::fs::File;

    pub type RawFd = i32;

    extension!(AsRawFd for File {
        fn as_raw_fd(&self) -> RawFd { self.descriptor() }
    });
}

pub mod process {
    use crate::process::{Command, ExitStatus};

    extension!(CommandExt for Command {
        fn arg0(&mut self, name: impl AsRef<crate::ffi::OsStr>) -> &mut Self {
            self.arguments[0] = name.as_ref().to_os_string();
            self
        }
        fn exec(&mut self) -> crate::io::Error { self.replace_process() }
    });

    extension!(ExitStatusExt for ExitStatus {
        fn signal(&self) -> Option<i32> { self.fatal_signal() }
    });
}
