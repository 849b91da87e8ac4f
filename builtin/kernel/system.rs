//! Linux system calls by portable names. Each yields the kernel's answer: a result, or minus the error number.

#[cfg(not(pinion))]
use crate::stubs::*;

/// A call's number on x86-64, AArch64 and s390x.
#[derive(Clone, Copy)]
pub struct Call(pub u16, pub u16, pub u16);

pub const READ: Call = Call(0, 63, 3);
pub const WRITE: Call = Call(1, 64, 4);
pub const CLOSE: Call = Call(3, 57, 6);
pub const LSEEK: Call = Call(8, 62, 19);
pub const MMAP: Call = Call(9, 222, 90);
pub const MPROTECT: Call = Call(10, 226, 125);
pub const MUNMAP: Call = Call(11, 215, 91);
pub const RT_SIGACTION: Call = Call(13, 134, 174);
pub const IOCTL: Call = Call(16, 29, 54);
pub const SCHED_YIELD: Call = Call(24, 124, 158);
pub const MREMAP: Call = Call(25, 216, 163);
pub const MADVISE: Call = Call(28, 233, 219);
pub const NANOSLEEP: Call = Call(35, 101, 162);
pub const GETPID: Call = Call(39, 172, 20);
pub const CLONE: Call = Call(56, 220, 120);
pub const EXECVE: Call = Call(59, 221, 11);
pub const EXIT: Call = Call(60, 93, 1);
pub const WAIT4: Call = Call(61, 260, 114);
pub const KILL: Call = Call(62, 129, 37);
pub const FCNTL: Call = Call(72, 25, 55);
pub const FSYNC: Call = Call(74, 82, 118);
pub const FTRUNCATE: Call = Call(77, 46, 93);
pub const GETCWD: Call = Call(79, 17, 183);
pub const CHDIR: Call = Call(80, 49, 12);
pub const FCHMOD: Call = Call(91, 52, 94);
pub const SIGALTSTACK: Call = Call(131, 132, 186);
pub const GETTID: Call = Call(186, 178, 236);
pub const FUTEX: Call = Call(202, 98, 238);
pub const SCHED_GETAFFINITY: Call = Call(204, 123, 240);
pub const GETDENTS64: Call = Call(217, 61, 220);
pub const CLOCK_GETTIME: Call = Call(228, 113, 260);
pub const EXIT_GROUP: Call = Call(231, 94, 248);
pub const OPENAT: Call = Call(257, 56, 288);
pub const MKDIRAT: Call = Call(258, 34, 289);
pub const UNLINKAT: Call = Call(263, 35, 294);
pub const RENAMEAT: Call = Call(264, 38, 295);
pub const SYMLINKAT: Call = Call(266, 36, 297);
pub const READLINKAT: Call = Call(267, 78, 298);
pub const FCHMODAT: Call = Call(268, 53, 299);
pub const FACCESSAT: Call = Call(269, 48, 300);
pub const UTIMENSAT: Call = Call(280, 88, 315);
pub const DUP3: Call = Call(292, 24, 326);
pub const PIPE2: Call = Call(293, 59, 325);
pub const STATX: Call = Call(332, 291, 379);

pub const INTERRUPTED: isize = -4;

#[inline(always)]
pub unsafe fn call(call: Call, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> isize {
    let number = if cfg!(target_arch = "x86_64") {
        call.0
    } else if cfg!(target_arch = "aarch64") {
        call.1
    } else {
        call.2
    };
    __syscall(number as usize, a, b, c, d, e, f)
}

/// Fresh zeroed pages, or 0.
pub unsafe fn map(size: usize) -> usize {
    const READ_WRITE: usize = 3;
    const PRIVATE_ANONYMOUS: usize = 0x22;
    let address = kernel_map(0, size, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
    if address < 0 { 0 } else { address as usize }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_map(
    address: usize,
    size: usize,
    protection: usize,
    flags: usize,
    file: isize,
    offset: usize,
) -> isize {
    if cfg!(target_arch = "s390x") {
        let arguments = [address, size, protection, flags, file as usize, offset];
        return call(MMAP, &raw const arguments as usize, 0, 0, 0, 0, 0);
    }
    call(MMAP, address, size, protection, flags, file as usize, offset)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_unmap(address: usize, size: usize) -> isize {
    call(MUNMAP, address, size, 0, 0, 0, 0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn kernel_protect(address: usize, size: usize, protection: usize) -> isize {
    call(MPROTECT, address, size, protection, 0, 0, 0)
}
