//! The hook that reports a panic. There is no unwinding: once the hook returns, the process ends.

pub use core::panic::Location;

use crate::fmt;
use crate::sync::atomic::{AtomicPtr, Ordering};

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// Null for the default. A replaced hook is leaked, since another thread may be running it.
static HOOK: AtomicPtr<Hook> = AtomicPtr::new(crate::ptr::null_mut());

#[thread_local]
static mut IS_REPORTING: bool = false;

#[derive(Debug)]
pub struct PanicHookInfo<'a> {
    message: &'a str,
    location: &'a Location<'a>,
}

impl<'a> PanicHookInfo<'a> {
    pub fn location(&self) -> Option<&Location<'a>> {
        Some(self.location)
    }
    pub fn payload(&self) -> &dyn crate::any::Any {
        &self.message
    }
    pub fn payload_as_str(&self) -> Option<&str> {
        Some(self.message)
    }
}

impl fmt::Display for PanicHookInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}:\n{}", self.location, self.message)
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

impl fmt::Debug for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Location")
            .field("file", &self.file())
            .field("line", &self.line())
            .field("column", &self.column())
            .finish()
    }
}

pub fn set_hook(hook: Hook) {
    HOOK.store(Box::into_raw(Box::new(hook)), Ordering::SeqCst)
}

pub fn take_hook() -> Hook {
    let hook = HOOK.swap(crate::ptr::null_mut(), Ordering::SeqCst);
    Box::new(move |info: &PanicHookInfo<'_>| run(hook, info))
}

fn run(hook: *mut Hook, info: &PanicHookInfo<'_>) {
    if hook.is_null() { core::panicking::report(info.message, info.location) } else { unsafe { (**hook)(info) } }
}

pub(crate) fn report(message: &str, location: &Location<'_>) {
    unsafe {
        // A panic within the hook gets the default report.
        if IS_REPORTING {
            return core::panicking::report(message, location);
        }
        IS_REPORTING = true;
    }
    run(HOOK.load(Ordering::SeqCst), &PanicHookInfo { message, location });
    crate::io::flush_at_exit();
}
