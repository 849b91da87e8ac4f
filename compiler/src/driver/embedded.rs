//! The copy of `builtin/` and `lib/` inside every pinion, which lets a pin work alone.

macro_rules! embed {
    ($($path:literal,)*) => {
        /// Each file's path from the root of the repository, and its text.
        pub const FILES: &[(&str, &str)] = &[$(($path, include_str!(concat!("../../../", $path))),)*];
    };
}

embed! {
    "builtin/kernel/block.rs",
    "builtin/kernel/files.rs",
    "builtin/kernel/heap/mod.rs",
    "builtin/kernel/heap/small.rs",
    "builtin/kernel/heap/spans.rs",
    "builtin/kernel/lib.rs",
    "builtin/kernel/lock.rs",
    "builtin/kernel/process.rs",
    "builtin/kernel/stubs.rs",
    "builtin/kernel/system.rs",
    "builtin/kernel/thread.rs",
    "builtin/kernel/unwind.rs",
}

pub fn find(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}
