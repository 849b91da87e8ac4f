//! The copy of `builtin/` and `lib/` inside every pinion, which lets a pin work alone.

macro_rules! embed {
    ($($path:literal,)*) => {
        /// Each file's path from the root of the repository, and its text.
        pub const FILES: &[(&str, &str)] = &[$(($path, include_str!(concat!("../../../", $path))),)*];
    };
}

embed! {
}

pub fn find(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}
