//! Values of which each thread has its own.

use crate::any::Any;
use crate::cell::{Cell, RefCell};
use crate::sync::OnceLock;
use crate::sync::atomic::{AtomicUsize, Ordering};

type Values = Vec<Option<Box<dyn Any>>>;

/// This thread's values by the number of their key, or null before it has any.
#[thread_local]
static mut VALUES: *mut Values = crate::ptr::null_mut();
static KEY_COUNT: AtomicUsize = AtomicUsize::new(0);

unsafe fn slot<'a>(number: usize) -> &'a mut Option<Box<dyn Any>> {
    if VALUES.is_null() {
        VALUES = Box::into_raw(Box::new(Values::new()));
    }
    let values = &mut *VALUES;
    if number >= values.len() {
        values.resize_with(number + 1, || None);
    }
    &mut values[number]
}

/// Drops the values of a thread that is ending. A destructor may still use the others.
pub(crate) fn drop_locals() {
    unsafe {
        if VALUES.is_null() {
            return;
        }
        while let Some(value) = (*VALUES).pop() {
            drop(value);
        }
        drop(Box::from_raw(VALUES));
        VALUES = crate::ptr::null_mut();
    }
}

pub struct LocalKey<T: 'static> {
    number: OnceLock<usize>,
    initial: fn() -> T,
}

impl<T> LocalKey<T> {
    pub const fn new(initial: fn() -> T) -> LocalKey<T> {
        LocalKey { number: OnceLock::new(), initial }
    }

    pub fn with<R>(&'static self, body: impl FnOnce(&T) -> R) -> R {
        let number = *self.number.get_or_init(|| KEY_COUNT.fetch_add(1, Ordering::Relaxed));
        unsafe {
            if slot(number).is_none() {
                let value: Box<dyn Any> = Box::new((self.initial)());
                *slot(number) = Some(value);
            }
            body(&*(slot(number).as_deref().unwrap_unchecked() as *const dyn Any as *const T))
        }
    }
}

impl<T> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T
    where
        T: Copy,
    {
        self.with(|cell| cell.get())
    }
    pub fn set(&'static self, value: T) {
        self.with(|cell| cell.set(value))
    }
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(|cell| cell.take())
    }
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<R>(&'static self, body: impl FnOnce(&T) -> R) -> R {
        self.with(|cell| body(&*cell.borrow()))
    }
    pub fn with_borrow_mut<R>(&'static self, body: impl FnOnce(&mut T) -> R) -> R {
        self.with(|cell| body(&mut *cell.borrow_mut()))
    }
    pub fn set(&'static self, value: T) {
        self.replace(value);
    }
    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(|cell| cell.take())
    }
    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

#[macro_export]
macro_rules! thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $value:ty = $initial:expr);* $(;)?) => {$(
        $(#[$attribute])*
        $visibility static $name: $crate::thread::LocalKey<$value> = $crate::thread::LocalKey::new(|| $initial);
    )*};
}
