//! Threads. A panic ends the whole process, so joining one always succeeds.

mod local;

pub use local::LocalKey;
pub(crate) use local::drop_locals;

use kernel::thread::*;

use crate::cell::UnsafeCell;
use crate::marker::PhantomData;
use crate::num::NonZeroUsize;
use crate::sync::{Arc, Condvar, Mutex};
use crate::time::Duration;
use crate::{io, mem};

const DEFAULT_STACK_SIZE: usize = 2 << 20;

/// The error of a join, which never happens.
pub type Result<T> = crate::result::Result<T, Box<dyn crate::any::Any + Send>>;

pub fn sleep(duration: Duration) {
    unsafe { kernel::process::kernel_sleep(duration.saturated_nanos()) }
}
pub fn yield_now() {
    unsafe { kernel_yield() }
}
pub fn panicking() -> bool {
    false
}
pub fn available_parallelism() -> io::Result<NonZeroUsize> {
    Ok(unsafe { NonZeroUsize::new_unchecked(kernel_processor_count()) })
}

pub fn spawn<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    Builder::new().spawn(work).expect("failed to spawn thread")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThreadId(isize);

#[derive(Clone, Debug)]
pub struct Thread {
    id: ThreadId,
    name: Option<String>,
}

impl Thread {
    pub fn id(&self) -> ThreadId {
        self.id
    }
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// Points into the frame that started the thread's work.
#[thread_local]
static mut NAME: *const Option<String> = crate::ptr::null();

pub fn current() -> Thread {
    unsafe {
        Thread {
            id: ThreadId(kernel_thread_id()),
            name: if NAME.is_null() { Some(String::from("main")) } else { (*NAME).clone() },
        }
    }
}

#[derive(Default)]
pub struct Builder {
    name: Option<String>,
    stack_size: Option<usize>,
}

type Work<'a> = Box<dyn FnOnce() + 'a>;

unsafe extern "C" fn run(argument: *mut u8) {
    let (work, name) = *Box::from_raw(argument as *mut (Work<'_>, Option<String>));
    NAME = &raw const name;
    work();
    drop_locals();
}

impl Builder {
    pub fn new() -> Builder {
        Builder::default()
    }
    pub fn name(self, name: String) -> Builder {
        Builder { name: Some(name), ..self }
    }
    pub fn stack_size(self, size: usize) -> Builder {
        Builder { stack_size: Some(size), ..self }
    }

    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        self.spawn_in(None, work)
    }

    pub fn spawn_scoped<'scope, F: FnOnce() -> T, T>(
        self,
        scope: &'scope Scope<'scope, '_>,
        work: F,
    ) -> io::Result<ScopedJoinHandle<'scope, T>> {
        self.spawn_in(Some(Member::new(&scope.group)), work)
    }

    fn spawn_in<F: FnOnce() -> T, T>(self, member: Option<Member>, work: F) -> io::Result<JoinHandle<T>> {
        let result: Arc<UnsafeCell<Option<T>>> = Arc::new(UnsafeCell::new(None));
        let shared = Arc::clone(&result);
        let thread = self.start(Box::new(move || {
            let value = work();
            unsafe { *shared.get() = Some(value) };
            // An unjoined result may borrow from outside the scope, so it must go before the scope ends.
            drop(shared);
            drop(member);
        }))?;
        Ok(JoinHandle { thread, result })
    }

    fn start(self, work: Work<'_>) -> io::Result<Running> {
        let argument = Box::into_raw(Box::new((work, self.name)));
        let thread =
            unsafe { kernel_thread_start(run, argument as *mut u8, self.stack_size.unwrap_or(DEFAULT_STACK_SIZE)) };
        if thread.is_null() {
            drop(unsafe { Box::from_raw(argument) });
            return Err(io::Error::from(io::ErrorKind::WouldBlock));
        }
        Ok(Running(thread))
    }
}

/// A thread that is detached unless it is joined.
struct Running(*mut kernel::thread::Thread);

impl Drop for Running {
    fn drop(&mut self) {
        unsafe { kernel_thread_detach(self.0) }
    }
}

pub struct JoinHandle<T> {
    thread: Running,
    result: Arc<UnsafeCell<Option<T>>>,
}

pub type ScopedJoinHandle<'scope, T> = JoinHandle<T>;

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        unsafe {
            kernel_thread_join(self.thread.0);
            mem::forget(self.thread);
            Ok((*self.result.get()).take().unwrap())
        }
    }

    pub fn is_finished(&self) -> bool {
        Arc::strong_count(&self.result) == 1
    }
}

/// The threads of a scope that are still at work.
#[derive(Default)]
struct Group {
    running: Mutex<usize>,
    finished: Condvar,
}

struct Member(Arc<Group>);

impl Member {
    fn new(group: &Arc<Group>) -> Member {
        *group.running.lock().unwrap() += 1;
        Member(Arc::clone(group))
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        *self.0.running.lock().unwrap() -= 1;
        self.0.finished.notify_all();
    }
}

pub struct Scope<'scope, 'env> {
    group: Arc<Group>,
    lifetimes: PhantomData<&'scope &'env ()>,
}

impl<'scope> Scope<'scope, '_> {
    pub fn spawn<F: FnOnce() -> T, T>(&'scope self, work: F) -> ScopedJoinHandle<'scope, T> {
        Builder::new().spawn_scoped(self, work).expect("failed to spawn thread")
    }

    fn wait(&self) {
        drop(self.group.finished.wait_while(self.group.running.lock().unwrap(), |running| *running != 0));
    }
}

pub fn scope<'env, F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T, T>(body: F) -> T {
    let scope = Scope { group: Arc::new(Group::default()), lifetimes: PhantomData };
    let result = body(&scope);
    scope.wait();
    result
}
