//! Files and directories. Paths end in a zero byte, and a negative result is minus the error number.

use crate::system::{self, call};

const CURRENT_DIRECTORY: usize = -100isize as usize;

/// Linux's `statx` record, which is the same on every target.
#[repr(C)]
pub struct Status {
    pub mask: u32,
    pub block_size: u32,
    pub attributes: u64,
    pub links: u32,
    pub user: u32,
    pub group: u32,
    pub mode: u16,
    pub spare: u16,
    pub inode: u64,
    pub size: u64,
    pub blocks: u64,
    pub attributes_mask: u64,
    pub accessed: Timestamp,
    pub created: Timestamp,
    pub changed: Timestamp,
    pub modified: Timestamp,
    pub special_device: [u32; 2],
    pub device: [u32; 2],
    pub reserved: [u64; 14],
}

#[repr(C)]
pub struct Timestamp {
    pub seconds: i64,
    pub nanoseconds: u32,
    pub spare: u32,
}

unsafe fn uninterrupted(which: system::Call, a: usize, b: usize, c: usize, d: usize) -> isize {
    loop {
        let result = call(which, a, b, c, d, 0, 0);
        if result != system::INTERRUPTED {
            return result;
        }
    }
}

unsafe fn status_at(directory: usize, path: *const u8, flags: usize, status: *mut Status) -> isize {
    const BASIC_FIELDS: usize = 0x7ff;
    call(system::STATX, directory, path as usize, flags, BASIC_FIELDS, status as usize, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_open(path: *const u8, flags: i32, mode: u32) -> isize {
    uninterrupted(system::OPENAT, CURRENT_DIRECTORY, path as usize, flags as usize, mode as usize)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_close(file: i32) -> isize {
    call(system::CLOSE, file as usize, 0, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_read(file: i32, buffer: *mut u8, size: usize) -> isize {
    uninterrupted(system::READ, file as usize, buffer as usize, size, 0)
}

/// May write less than `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_write(file: i32, buffer: *const u8, size: usize) -> isize {
    uninterrupted(system::WRITE, file as usize, buffer as usize, size, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_seek(file: i32, offset: i64, origin: i32) -> isize {
    call(system::LSEEK, file as usize, offset as usize, origin as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_truncate(file: i32, size: i64) -> isize {
    call(system::FTRUNCATE, file as usize, size as usize, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_sync(file: i32) -> isize {
    call(system::FSYNC, file as usize, 0, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_control_file(file: i32, command: i32, argument: usize) -> isize {
    call(system::FCNTL, file as usize, command as usize, argument, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_control_device(file: i32, request: usize, argument: usize) -> isize {
    call(system::IOCTL, file as usize, request, argument, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_duplicate(file: i32, copy: i32) -> isize {
    call(system::DUP3, file as usize, copy as usize, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_pipe(ends: *mut [i32; 2], flags: i32) -> isize {
    call(system::PIPE2, ends as usize, flags as usize, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_file_status(file: i32, status: *mut Status) -> isize {
    const EMPTY_PATH: usize = 0x1000;
    let empty = 0u8;
    status_at(file as usize, &raw const empty, EMPTY_PATH, status)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_path_status(path: *const u8, follow_link: bool, status: *mut Status) -> isize {
    const NO_FOLLOW: usize = 0x100;
    status_at(CURRENT_DIRECTORY, path, if follow_link { 0 } else { NO_FOLLOW }, status)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_access(path: *const u8, mode: i32) -> isize {
    call(system::FACCESSAT, CURRENT_DIRECTORY, path as usize, mode as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_change_mode(path: *const u8, mode: u32) -> isize {
    call(system::FCHMODAT, CURRENT_DIRECTORY, path as usize, mode as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_change_file_mode(file: i32, mode: u32) -> isize {
    call(system::FCHMOD, file as usize, mode as usize, 0, 0, 0, 0)
}

/// Seconds and nanoseconds of the last access, then of the last modification.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_set_times(path: *const u8, times: *const [i64; 4]) -> isize {
    call(system::UTIMENSAT, CURRENT_DIRECTORY, path as usize, times as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_rename(old: *const u8, new: *const u8) -> isize {
    call(system::RENAMEAT, CURRENT_DIRECTORY, old as usize, CURRENT_DIRECTORY, new as usize, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_remove_file(path: *const u8) -> isize {
    call(system::UNLINKAT, CURRENT_DIRECTORY, path as usize, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_make_link(target: *const u8, path: *const u8) -> isize {
    call(system::SYMLINKAT, target as usize, CURRENT_DIRECTORY, path as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_read_link(path: *const u8, buffer: *mut u8, size: usize) -> isize {
    call(system::READLINKAT, CURRENT_DIRECTORY, path as usize, buffer as usize, size, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_make_directory(path: *const u8, mode: u32) -> isize {
    call(system::MKDIRAT, CURRENT_DIRECTORY, path as usize, mode as usize, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_remove_directory(path: *const u8) -> isize {
    const REMOVE_DIRECTORY: usize = 0x200;
    call(system::UNLINKAT, CURRENT_DIRECTORY, path as usize, REMOVE_DIRECTORY, 0, 0, 0)
}

/// Fills the buffer with records: a 16-bit length at byte 16, the file's type at 18, and its name from 19.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_read_directory(file: i32, buffer: *mut u8, size: usize) -> isize {
    call(system::GETDENTS64, file as usize, buffer as usize, size, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_change_directory(path: *const u8) -> isize {
    call(system::CHDIR, path as usize, 0, 0, 0, 0, 0)
}

/// Yields the length, with the final zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_current_directory(buffer: *mut u8, size: usize) -> isize {
    call(system::GETCWD, buffer as usize, size, 0, 0, 0, 0)
}
