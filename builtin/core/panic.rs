//! Where in the source a panic comes from.

/// The compiler builds these, and passes one to every `#[track_caller]` function.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Location<'a> {
    #[track_caller]
    pub const fn caller() -> &'static Location<'static> {
        unsafe { __caller_location() }
    }
    pub const fn file(&self) -> &'a str {
        self.file
    }
    pub const fn line(&self) -> u32 {
        self.line
    }
    pub const fn column(&self) -> u32 {
        self.column
    }
}
