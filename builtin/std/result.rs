//! The methods and traits of `Result`.

pub use crate::option::{IntoIter, Iter, IterMut};
pub use core::result::Result;

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};
use crate::ops::Deref;

impl<T, E> Result<T, E> {
    pub const fn is_ok(&self) -> bool {
        matches!(self, Ok(_))
    }
    pub const fn is_err(&self) -> bool {
        !self.is_ok()
    }
    pub fn is_ok_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, test)
    }
    pub fn is_err_and(self, test: impl FnOnce(E) -> bool) -> bool {
        self.err().is_some_and(test)
    }
    pub fn ok(self) -> Option<T> {
        match self {
            Ok(value) => Some(value),
            Err(_) => None,
        }
    }
    pub fn err(self) -> Option<E> {
        match self {
            Ok(_) => None,
            Err(error) => Some(error),
        }
    }
    pub const fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }
    pub const fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }
    pub fn as_deref(&self) -> Result<&T::Target, &E>
    where
        T: Deref,
    {
        match self {
            Ok(value) => Ok(T::deref(value)),
            Err(error) => Err(error),
        }
    }
    pub fn as_deref_mut(&mut self) -> Result<&mut T::Target, &mut E>
    where
        T: crate::ops::DerefMut,
    {
        self.as_mut().map(T::deref_mut)
    }
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Result<U, E> {
        match self {
            Ok(value) => Ok(convert(value)),
            Err(error) => Err(error),
        }
    }
    pub fn map_err<F>(self, convert: impl FnOnce(E) -> F) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(convert(error)),
        }
    }
    pub fn map_or<U>(self, default: U, convert: impl FnOnce(T) -> U) -> U {
        match self {
            Ok(value) => convert(value),
            Err(_) => default,
        }
    }
    pub fn map_or_else<U>(self, default: impl FnOnce(E) -> U, convert: impl FnOnce(T) -> U) -> U {
        match self {
            Ok(value) => convert(value),
            Err(error) => default(error),
        }
    }
    pub fn inspect(self, look: impl FnOnce(&T)) -> Result<T, E> {
        if let Ok(value) = &self {
            look(value);
        }
        self
    }
    pub fn inspect_err(self, look: impl FnOnce(&E)) -> Result<T, E> {
        if let Err(error) = &self {
            look(error);
        }
        self
    }
    pub fn iter(&self) -> Iter<'_, T> {
        self.as_ref().into_iter()
    }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.as_mut().into_iter()
    }
    #[track_caller]
    pub fn expect(self, message: &str) -> T
    where
        E: Debug,
    {
        match self {
            Ok(value) => value,
            Err(error) => panic_showing(message, &error),
        }
    }
    #[track_caller]
    pub fn unwrap(self) -> T
    where
        E: Debug,
    {
        self.expect("called `Result::unwrap()` on an `Err` value")
    }
    #[track_caller]
    pub fn expect_err(self, message: &str) -> E
    where
        T: Debug,
    {
        match self {
            Ok(value) => panic_showing(message, &value),
            Err(error) => error,
        }
    }
    #[track_caller]
    pub fn unwrap_err(self) -> E
    where
        T: Debug,
    {
        self.expect_err("called `Result::unwrap_err()` on an `Ok` value")
    }
    pub fn unwrap_or(self, default: T) -> T {
        match self {
            Ok(value) => value,
            Err(_) => default,
        }
    }
    pub fn unwrap_or_else(self, default: impl FnOnce(E) -> T) -> T {
        match self {
            Ok(value) => value,
            Err(error) => default(error),
        }
    }
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.ok().unwrap_or_default()
    }
    pub unsafe fn unwrap_unchecked(self) -> T {
        self.ok().unwrap_unchecked()
    }
    pub fn and<U>(self, other: Result<U, E>) -> Result<U, E> {
        match self {
            Ok(_) => other,
            Err(error) => Err(error),
        }
    }
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Result<U, E>) -> Result<U, E> {
        match self {
            Ok(value) => next(value),
            Err(error) => Err(error),
        }
    }
    pub fn or<F>(self, other: Result<T, F>) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(_) => other,
        }
    }
    pub fn or_else<F>(self, other: impl FnOnce(E) -> Result<T, F>) -> Result<T, F> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => other(error),
        }
    }
}

#[cold]
#[track_caller]
fn panic_showing(message: &str, value: &dyn Debug) -> ! {
    panic!("{}: {:?}", message, value)
}

impl<T, E> Result<&T, E> {
    pub fn copied(self) -> Result<T, E>
    where
        T: Copy,
    {
        self.map(|value| *value)
    }
    pub fn cloned(self) -> Result<T, E>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

impl<T, E> Result<Option<T>, E> {
    pub fn transpose(self) -> Option<Result<T, E>> {
        match self {
            Ok(value) => Some(Ok(value?)),
            Err(error) => Some(Err(error)),
        }
    }
}

impl<T, E> Result<Result<T, E>, E> {
    pub fn flatten(self) -> Result<T, E> {
        self?
    }
}

impl<T: Eq, E: Eq> Eq for Result<T, E> {}
impl<T: PartialEq, E: PartialEq> PartialEq for Result<T, E> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Ok(left), Ok(right)) => *left == *right,
            (Err(left), Err(right)) => *left == *right,
            _ => false,
        }
    }
}

impl<T, E> Result<T, E> {
    /// A value that orders and hashes as the result should: every `Ok` comes before every `Err`.
    fn sort_key(&self) -> (Option<&E>, Option<&T>) {
        (self.as_ref().err(), self.as_ref().ok())
    }
}

impl<T: PartialOrd, E: PartialOrd> PartialOrd for Result<T, E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.sort_key(), &other.sort_key())
    }
}

impl<T: Ord, E: Ord> Ord for Result<T, E> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.sort_key(), &other.sort_key())
    }
}

impl<T: Hash, E: Hash> Hash for Result<T, E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sort_key().hash(state)
    }
}

impl<T: Debug, E: Debug> Debug for Result<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ok(value) => fmt::derived_tuple(f, "Ok", &[value as &dyn Debug]),
            Err(error) => fmt::derived_tuple(f, "Err", &[error as &dyn Debug]),
        }
    }
}

iterate_with!([T, E] Result<T, E> => IntoIter<T>, T, |result| result.ok().into_iter());
iterate_with!(['a, T, E] &'a Result<T, E> => Iter<'a, T>, &'a T, |result| result.iter());
