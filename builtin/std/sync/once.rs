//! Work that happens once, whichever thread comes first.

use super::Mutex;
use super::atomic::{AtomicBool, Ordering};
use crate::cell::OnceCell;

pub struct Once {
    completed: AtomicBool,
    running: Mutex<()>,
}

impl Once {
    pub const fn new() -> Once {
        Once { completed: AtomicBool::new(false), running: Mutex::new(()) }
    }
    pub fn is_completed(&self) -> bool {
        self.completed.load(Ordering::Acquire)
    }

    pub fn call_once(&self, work: impl FnOnce()) {
        if self.is_completed() {
            return;
        }
        let _running = self.running.lock();
        if !self.is_completed() {
            work();
            self.completed.store(true, Ordering::Release);
        }
    }
}

pub struct OnceLock<T> {
    once: Once,
    value: OnceCell<T>,
}

impl<T> OnceLock<T> {
    pub const fn new() -> OnceLock<T> {
        OnceLock { once: Once::new(), value: OnceCell::new() }
    }
    pub fn get(&self) -> Option<&T> {
        if self.once.is_completed() { self.value.get() } else { None }
    }
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }
    pub fn take(&mut self) -> Option<T> {
        crate::mem::take(self).into_inner()
    }
    pub fn into_inner(self) -> Option<T> {
        self.value.into_inner()
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        let mut offered = Some(value);
        self.get_or_init(|| offered.take().unwrap());
        match offered {
            Some(value) => Err(value),
            None => Ok(()),
        }
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.once.call_once(|| drop(self.value.set(make())));
        unsafe { self.value.get().unwrap_unchecked() }
    }
}

crate::cell::once_traits!(OnceLock LazyLock);
