//! Mutexes, read-write locks, condition variables and barriers, on the kernel's waiting words.

use kernel::lock::{kernel_lock, kernel_try_lock, kernel_unlock, kernel_wait_for_change, kernel_wake};

use super::atomic::{AtomicU32, Ordering::SeqCst};
use crate::cell::UnsafeCell;
use crate::fmt::{self, Debug};
use crate::time::{Duration, Instant};

const NO_TIME_LIMIT: i64 = -1;

/// Never made, but programs name it.
pub struct PoisonError<G>(G);

pub enum TryLockError<G> {
    Poisoned(PoisonError<G>),
    WouldBlock,
}

pub type LockResult<G> = Result<G, PoisonError<G>>;
pub type TryLockResult<G> = Result<G, TryLockError<G>>;

impl<G> PoisonError<G> {
    pub fn into_inner(self) -> G {
        self.0
    }
}

macro_rules! lock_errors {
    ($($error:ident $debug:literal $message:literal;)*) => {$(
        impl<G> Debug for $error<G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str($debug) }
        }
        impl<G> fmt::Display for $error<G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad($message) }
        }
        impl<G> crate::error::Error for $error<G> {}
    )*};
}
lock_errors! {
    PoisonError "PoisonError { .. }" "poisoned lock: another task failed inside";
    TryLockError "\"WouldBlock\"" "try_lock failed because the operation would block";
}

macro_rules! lock_types {
    ($($lock:ident $try_lock:ident),*) => {$(
        pub struct $lock<T: ?Sized> {
            state: AtomicU32,
            value: UnsafeCell<T>,
        }
        impl<T> $lock<T> {
            pub const fn new(value: T) -> $lock<T> { $lock { state: AtomicU32::new(0), value: UnsafeCell::new(value) } }
            pub fn into_inner(self) -> LockResult<T> { Ok(self.value.into_inner()) }
        }
        impl<T: ?Sized> $lock<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> { Ok(self.value.get_mut()) }
            pub fn is_poisoned(&self) -> bool { false }
        }
        impl<T: ?Sized + Debug> Debug for $lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut builder = f.debug_struct(stringify!($lock));
                match self.$try_lock() {
                    Ok(value) => builder.field("data", &value),
                    Err(_) => builder.field("data", &"<locked>"),
                };
                builder.field("poisoned", &false).finish_non_exhaustive()
            }
        }
        defaults! { [T: Default] $lock<T> = $lock::new(T::default()); }
        conversions! { [T] T => $lock<T>, |value| $lock::new(value); }
    )*};
}
lock_types!(Mutex try_lock, RwLock try_read);

macro_rules! guards {
    ($(
        $guard:ident $lock:ident $acquire:ident $try_acquire:ident $($mutable:ident)?:
        $wait:ident $attempt:ident $release:ident;
    )*) => {$(
        pub struct $guard<'a, T: ?Sized> {
            lock: &'a $lock<T>,
        }
        impl<T: ?Sized> $lock<T> {
            pub fn $acquire(&self) -> LockResult<$guard<'_, T>> {
                unsafe { $wait(self.state.as_ptr()) };
                Ok($guard { lock: self })
            }
            pub fn $try_acquire(&self) -> TryLockResult<$guard<'_, T>> {
                if unsafe { $attempt(self.state.as_ptr()) } {
                    Ok($guard { lock: self })
                } else {
                    Err(TryLockError::WouldBlock)
                }
            }
        }
        impl<T: ?Sized> Drop for $guard<'_, T> {
            fn drop(&mut self) { unsafe { $release(self.lock.state.as_ptr()) } }
        }
        dereference!($($mutable)? [T: ?Sized] $guard<'_, T> => T, |guard| *guard.lock.value.get());
        format_as_target!(Debug for [T: ?Sized] $guard<'_, T>, T);
        format_as_target!(Display for [T: ?Sized] $guard<'_, T>, T);
    )*};
}
guards! {
    MutexGuard Mutex lock try_lock mut: kernel_lock kernel_try_lock kernel_unlock;
    RwLockReadGuard RwLock read try_read: begin_read try_begin_read end_read;
    RwLockWriteGuard RwLock write try_write mut: begin_write try_begin_write end_write;
}

// The state of a read-write lock is the number of readers, with these two bits above it.
const WRITER: u32 = 1 << 30;
const HAS_WAITERS: u32 = 1 << 31;

/// Adds `amount` to the state, unless one of the bits of `blockers` is set.
unsafe fn try_enter(state: *mut u32, blockers: u32, amount: u32) -> bool {
    (*(state as *const AtomicU32))
        .fetch_update(SeqCst, SeqCst, |old| (old & blockers == 0).then_some(old + amount))
        .is_ok()
}

unsafe fn enter(state: *mut u32, blockers: u32, amount: u32) {
    while !try_enter(state, blockers, amount) {
        let seen = (*(state as *const AtomicU32)).fetch_or(HAS_WAITERS, SeqCst) | HAS_WAITERS;
        if seen & blockers != 0 {
            kernel_wait_for_change(state, seen, NO_TIME_LIMIT);
        }
    }
}

unsafe fn leave(state: *mut u32, amount: u32) {
    let word = &*(state as *const AtomicU32);
    if word.fetch_sub(amount, SeqCst) - amount == HAS_WAITERS {
        word.fetch_and(!HAS_WAITERS, SeqCst);
        kernel_wake(state, i32::MAX);
    }
}

unsafe fn begin_read(state: *mut u32) {
    enter(state, WRITER, 1)
}
unsafe fn try_begin_read(state: *mut u32) -> bool {
    try_enter(state, WRITER, 1)
}
unsafe fn end_read(state: *mut u32) {
    leave(state, 1)
}
unsafe fn begin_write(state: *mut u32) {
    enter(state, !HAS_WAITERS, WRITER)
}
unsafe fn try_begin_write(state: *mut u32) -> bool {
    try_enter(state, !HAS_WAITERS, WRITER)
}
unsafe fn end_write(state: *mut u32) {
    leave(state, WRITER)
}

#[derive(Debug, Default)]
pub struct Condvar {
    notifications: AtomicU32,
    /// Spares a notification its system call when nobody waits.
    waiters: AtomicU32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

impl WaitTimeoutResult {
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

impl Condvar {
    pub const fn new() -> Condvar {
        Condvar { notifications: AtomicU32::new(0), waiters: AtomicU32::new(0) }
    }
    pub fn notify_one(&self) {
        self.notify(1)
    }
    pub fn notify_all(&self) {
        self.notify(i32::MAX)
    }

    fn notify(&self, threads: i32) {
        self.notifications.fetch_add(1, SeqCst);
        if self.waiters.load(SeqCst) != 0 {
            unsafe { kernel_wake(self.notifications.as_ptr(), threads) };
        }
    }

    /// Unlocks the mutex while it sleeps. False on a time-out.
    fn sleep(&self, mutex: &AtomicU32, nanoseconds: i64) -> bool {
        self.waiters.fetch_add(1, SeqCst);
        let seen = self.notifications.load(SeqCst);
        unsafe {
            kernel_unlock(mutex.as_ptr());
            let woken = kernel_wait_for_change(self.notifications.as_ptr(), seen, nanoseconds);
            self.waiters.fetch_sub(1, SeqCst);
            kernel_lock(mutex.as_ptr());
            woken
        }
    }

    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        self.sleep(&guard.lock.state, NO_TIME_LIMIT);
        Ok(guard)
    }

    pub fn wait_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut keep_waiting: impl FnMut(&mut T) -> bool,
    ) -> LockResult<MutexGuard<'a, T>> {
        while keep_waiting(&mut *guard) {
            self.sleep(&guard.lock.state, NO_TIME_LIMIT);
        }
        Ok(guard)
    }

    pub fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let woken = self.sleep(&guard.lock.state, limit.saturated_nanos());
        Ok((guard, WaitTimeoutResult(!woken)))
    }

    pub fn wait_timeout_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        limit: Duration,
        mut keep_waiting: impl FnMut(&mut T) -> bool,
    ) -> LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)> {
        let start = Instant::now();
        while keep_waiting(&mut *guard) {
            let Some(left) = limit.checked_sub(start.elapsed()) else { return Ok((guard, WaitTimeoutResult(true))) };
            self.sleep(&guard.lock.state, left.saturated_nanos());
        }
        Ok((guard, WaitTimeoutResult(false)))
    }
}

pub struct Barrier {
    arrivals: Mutex<usize>,
    released: Condvar,
    threads: usize,
}

pub struct BarrierWaitResult(bool);

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool {
        self.0
    }
}

impl Barrier {
    pub const fn new(threads: usize) -> Barrier {
        Barrier { arrivals: Mutex::new(0), released: Condvar::new(), threads }
    }

    pub fn wait(&self) -> BarrierWaitResult {
        let mut arrivals = self.arrivals.lock().unwrap();
        *arrivals += 1;
        let goal = arrivals.next_multiple_of(self.threads.max(1));
        let is_leader = *arrivals == goal;
        if is_leader {
            self.released.notify_all();
        }
        drop(self.released.wait_while(arrivals, |arrivals| *arrivals < goal));
        BarrierWaitResult(is_leader)
    }
}
