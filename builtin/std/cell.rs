//! Values that can change behind a shared reference, within one thread.

pub use core::cell::UnsafeCell;

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::mem;
use crate::ptr::NonNull;

#[repr(transparent)]
pub struct Cell<T: ?Sized> {
    value: UnsafeCell<T>,
}

impl<T> Cell<T> {
    pub const fn new(value: T) -> Cell<T> {
        Cell { value: UnsafeCell::new(value) }
    }
    pub const fn get(&self) -> T
    where
        T: Copy,
    {
        unsafe { *(self as *const Cell<T> as *const T) }
    }
    pub fn set(&self, value: T) {
        self.replace(value);
    }
    pub fn update(&self, change: impl FnOnce(T) -> T)
    where
        T: Copy,
    {
        self.set(change(self.get()))
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
    pub fn swap(&self, other: &Cell<T>) {
        unsafe { crate::ptr::swap(self.as_ptr(), other.as_ptr()) }
    }
    pub const fn into_inner(self) -> T {
        self.value.into_inner()
    }

    pub const fn replace(&self, value: T) -> T {
        let place = self as *const Cell<T> as *mut T;
        unsafe {
            let old = __read::<T>(place);
            __write::<T>(place, value);
            old
        }
    }
}

impl<T: ?Sized> Cell<T> {
    pub const fn as_ptr(&self) -> *mut T {
        self.value.get()
    }
    pub const fn get_mut(&mut self) -> &mut T {
        self.value.get_mut()
    }
    pub const fn from_mut(value: &mut T) -> &Cell<T> {
        unsafe { __transmute::<&mut T, &Cell<T>>(value) }
    }
}

impl<T> Cell<[T]> {
    pub const fn as_slice_of_cells(&self) -> &[Cell<T>] {
        unsafe { __transmute::<&Cell<[T]>, &[Cell<T>]>(self) }
    }
}

/// How a `RefCell` is borrowed: the number of readers, or [`WRITING`].
type Borrows = UnsafeCell<isize>;
const WRITING: isize = -1;

pub struct RefCell<T: ?Sized> {
    borrows: Borrows,
    value: UnsafeCell<T>,
}

/// One borrow of a `RefCell`. It added `AMOUNT` to the count, and takes it off again when dropped.
struct Loan<'a, const AMOUNT: isize>(&'a Borrows);

impl<'a, const AMOUNT: isize> Loan<'a, AMOUNT> {
    fn is_available(borrows: &Borrows) -> bool {
        unsafe { if AMOUNT == WRITING { *borrows.get() == 0 } else { *borrows.get() >= 0 } }
    }

    #[inline]
    #[track_caller]
    fn new(borrows: &'a Borrows) -> Self {
        if !Self::is_available(borrows) {
            panic_borrowed(AMOUNT == WRITING);
        }
        unsafe { *borrows.get() += AMOUNT };
        Loan(borrows)
    }
}

impl<const AMOUNT: isize> Drop for Loan<'_, AMOUNT> {
    fn drop(&mut self) {
        unsafe { *self.0.get() -= AMOUNT }
    }
}

#[cold]
#[track_caller]
fn panic_borrowed(for_writing: bool) -> ! {
    crate::rt::panic(if for_writing { "RefCell already borrowed" } else { "RefCell already mutably borrowed" })
}

#[derive(Debug)]
pub struct BorrowError;

#[derive(Debug)]
pub struct BorrowMutError;

error_message!(BorrowError, |_| "RefCell already mutably borrowed");
error_message!(BorrowMutError, |_| "RefCell already borrowed");

impl<T> RefCell<T> {
    pub const fn new(value: T) -> RefCell<T> {
        RefCell { borrows: UnsafeCell::new(0), value: UnsafeCell::new(value) }
    }
    pub const fn into_inner(self) -> T {
        self.value.into_inner()
    }
    #[track_caller]
    pub fn replace(&self, value: T) -> T {
        mem::replace(&mut *self.borrow_mut(), value)
    }
    #[track_caller]
    pub fn replace_with(&self, make: impl FnOnce(&mut T) -> T) -> T {
        let value = make(&mut *self.borrow_mut());
        self.replace(value)
    }
    #[track_caller]
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
    #[track_caller]
    pub fn swap(&self, other: &RefCell<T>) {
        mem::swap(&mut *self.borrow_mut(), &mut *other.borrow_mut())
    }
}

impl<T: ?Sized> RefCell<T> {
    pub const fn as_ptr(&self) -> *mut T {
        self.value.get()
    }
    pub const fn get_mut(&mut self) -> &mut T {
        self.value.get_mut()
    }
}

macro_rules! guards {
    ($($guard:ident $amount:literal $borrow:ident $try_borrow:ident $error:ident $($mutable:ident)?;)*) => {$(
        pub struct $guard<'a, T: ?Sized> {
            value: NonNull<T>,
            loan: Loan<'a, $amount>,
        }

        impl<T: ?Sized> RefCell<T> {
            #[inline]
            #[track_caller]
            pub fn $borrow(&self) -> $guard<'_, T> {
                $guard {
                    value: unsafe { __transmute::<*const UnsafeCell<T>, NonNull<T>>(&raw const self.value) },
                    loan: Loan::new(&self.borrows),
                }
            }

            pub fn $try_borrow(&self) -> Result<$guard<'_, T>, $error> {
                if Loan::<$amount>::is_available(&self.borrows) { Ok(self.$borrow()) } else { Err($error) }
            }
        }

        impl<'a, T: ?Sized> $guard<'a, T> {
            pub fn map<U: ?Sized>(
                guard: Self,
                select: impl FnOnce(&$($mutable)? T) -> &$($mutable)? U,
            ) -> $guard<'a, U> {
                let part = select(unsafe { & $($mutable)? *guard.value.as_ptr() });
                $guard { value: NonNull::<U>::from(part), loan: guard.loan }
            }

            pub fn filter_map<U: ?Sized>(
                guard: Self,
                select: impl FnOnce(&$($mutable)? T) -> Option<&$($mutable)? U>,
            ) -> Result<$guard<'a, U>, Self> {
                match select(unsafe { & $($mutable)? *guard.value.as_ptr() }) {
                    Some(part) => Ok($guard { value: NonNull::<U>::from(part), loan: guard.loan }),
                    None => Err(guard),
                }
            }
        }

        dereference!(
            $($mutable)? [T: ?Sized] $guard<'_, T> => T,
            |guard| *__transmute::<NonNull<T>, *mut T>(guard.value)
        );
        format_as_target!(Debug for [T: ?Sized] $guard<'_, T>, T);
        format_as_target!(Display for [T: ?Sized] $guard<'_, T>, T);
    )*};
}
guards! {
    Ref 1 borrow try_borrow BorrowError;
    RefMut -1 borrow_mut try_borrow_mut BorrowMutError mut;
}

impl<'a, T: ?Sized> Ref<'a, T> {
    pub fn clone(guard: &Ref<'a, T>) -> Ref<'a, T> {
        Ref { value: guard.value, loan: Loan::new(guard.loan.0) }
    }
}

macro_rules! cell_traits {
    ($($cell:ident: $bound:ident, |$this:ident| $value:expr;)*) => {$(
        impl<T: $bound> $cell<T> {
            fn inspect<R>(&self, look: impl FnOnce(&T) -> R) -> R {
                let $this = self;
                let result = look(&$value);
                result
            }
        }
        impl<T: $bound + Clone> Clone for $cell<T> {
            fn clone(&self) -> Self { $cell::new(self.inspect(T::clone)) }
        }
        impl<T: $bound + PartialEq> PartialEq for $cell<T> {
            fn eq(&self, other: &Self) -> bool { self.inspect(|left| other.inspect(|right| *left == *right)) }
        }
        impl<T: $bound + Eq> Eq for $cell<T> {}
        impl<T: $bound + PartialOrd> PartialOrd for $cell<T> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.inspect(|left| other.inspect(|right| T::partial_cmp(left, right)))
            }
        }
        impl<T: $bound + Ord> Ord for $cell<T> {
            fn cmp(&self, other: &Self) -> Ordering { self.inspect(|left| other.inspect(|right| T::cmp(left, right))) }
        }
        defaults! { [T: Default] $cell<T> = $cell::new(T::default()); }
        conversions! { [T] T => $cell<T>, |value| $cell::new(value); }
    )*};
}
cell_traits! {
    Cell: Copy, |cell| cell.get();
    RefCell: Sized, |cell| *cell.borrow();
}

defaults! { [T: Default] UnsafeCell<T> = UnsafeCell::new(T::default()); }

impl<T: Copy + Debug> Debug for Cell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.get()).finish()
    }
}

impl<T: ?Sized + Debug> Debug for RefCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.try_borrow() {
            Ok(value) => f.debug_struct("RefCell").field("value", &value).finish(),
            Err(_) => f.debug_struct("RefCell").field("value", &format_args!("<borrowed>")).finish(),
        }
    }
}

pub struct OnceCell<T> {
    value: UnsafeCell<Option<T>>,
}

impl<T> OnceCell<T> {
    pub const fn new() -> OnceCell<T> {
        OnceCell { value: UnsafeCell::new(None) }
    }
    pub fn get(&self) -> Option<&T> {
        unsafe { (*self.value.get()).as_ref() }
    }
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut().as_mut()
    }
    pub fn take(&mut self) -> Option<T> {
        self.value.get_mut().take()
    }
    pub fn into_inner(self) -> Option<T> {
        self.value.into_inner()
    }

    pub fn set(&self, value: T) -> Result<(), T> {
        if self.get().is_some() {
            return Err(value);
        }
        unsafe { *self.value.get() = Some(value) };
        Ok(())
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        if self.get().is_none() {
            assert!(self.set(make()).is_ok(), "reentrant init");
        }
        unsafe { self.get().unwrap_unchecked() }
    }
}

/// The traits of a cell that is set once, and its lazy counterpart, which runs a function on first use.
macro_rules! once_traits {
    ($once:ident $lazy:ident) => {
        impl<T: Clone> Clone for $once<T> {
            fn clone(&self) -> Self { self.get().map_or_else($once::new, |value| $once::<T>::from(T::clone(value))) }
        }
        impl<T: PartialEq> PartialEq for $once<T> {
            fn eq(&self, other: &Self) -> bool { self.get() == other.get() }
        }
        impl<T: Eq> Eq for $once<T> {}
        impl<T: $crate::fmt::Debug> $crate::fmt::Debug for $once<T> {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                match self.get() {
                    Some(value) => f.debug_tuple(stringify!($once)).field(value).finish(),
                    None => f.debug_tuple(stringify!($once)).field(&format_args!("<uninit>")).finish(),
                }
            }
        }
        defaults! { [T] $once<T> = $once::new(); }
        conversions! { [T] T => $once<T>, |value| { let cell = $once::new(); let _ = cell.set(value); cell }; }

        pub struct $lazy<T, F = fn() -> T> {
            value: $once<T>,
            make: $crate::cell::Cell<Option<F>>,
        }
        impl<T, F: FnOnce() -> T> $lazy<T, F> {
            pub const fn new(make: F) -> $lazy<T, F> {
                $lazy { value: $once::new(), make: $crate::cell::Cell::new(Some(make)) }
            }
            pub fn force(lazy: &$lazy<T, F>) -> &T {
                lazy.value.get_or_init(|| lazy.make.replace(None).expect("reentrant init")())
            }
        }
        dereference!([T, F: FnOnce() -> T] $lazy<T, F> => T, |lazy| *$lazy::force(lazy));
    };
}
pub(crate) use once_traits;

once_traits!(OnceCell LazyCell);
