//! The methods and traits of `Option`.

pub use core::option::Option;

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};
use crate::mem;
use crate::ops::{Deref, DerefMut};

impl<T> Option<T> {
    pub fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        match self {
            Some(value) => test(value),
            None => false,
        }
    }
    pub fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool {
        match self {
            Some(value) => test(value),
            None => true,
        }
    }
    pub const fn as_ref(&self) -> Option<&T> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }
    pub const fn as_mut(&mut self) -> Option<&mut T> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }
    pub const fn as_slice(&self) -> &[T] {
        match self {
            Some(value) => crate::slice::from_ref(value),
            None => &[],
        }
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        match self {
            Some(value) => crate::slice::from_mut(value),
            None => &mut [],
        }
    }
    pub fn as_deref(&self) -> Option<&T::Target>
    where
        T: Deref,
    {
        match self {
            Some(value) => Some(T::deref(value)),
            None => None,
        }
    }
    pub fn as_deref_mut(&mut self) -> Option<&mut T::Target>
    where
        T: DerefMut,
    {
        match self {
            Some(value) => Some(T::deref_mut(value)),
            None => None,
        }
    }
    #[track_caller]
    pub const fn expect(self, message: &str) -> T {
        match self {
            Some(value) => value,
            None => core::panicking::panic(message),
        }
    }
    pub fn unwrap_or_else(self, default: impl FnOnce() -> T) -> T {
        match self {
            Some(value) => value,
            None => default(),
        }
    }
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        match self {
            Some(value) => value,
            None => T::default(),
        }
    }
    pub unsafe fn unwrap_unchecked(self) -> T {
        match self {
            Some(value) => value,
            None => __unreachable(),
        }
    }
    pub fn map<U, F: FnOnce(T) -> U>(self, convert: F) -> Option<U> {
        match self {
            Some(value) => Some(convert(value)),
            None => None,
        }
    }
    pub fn inspect(self, look: impl FnOnce(&T)) -> Option<T> {
        if let Some(value) = &self {
            look(value);
        }
        self
    }
    pub fn map_or<U>(self, default: U, convert: impl FnOnce(T) -> U) -> U {
        match self {
            Some(value) => convert(value),
            None => default,
        }
    }
    pub fn map_or_else<U>(self, default: impl FnOnce() -> U, convert: impl FnOnce(T) -> U) -> U {
        match self {
            Some(value) => convert(value),
            None => default(),
        }
    }
    pub fn ok_or<E>(self, error: E) -> Result<T, E> {
        match self {
            Some(value) => Ok(value),
            None => Err(error),
        }
    }
    pub fn ok_or_else<E>(self, error: impl FnOnce() -> E) -> Result<T, E> {
        match self {
            Some(value) => Ok(value),
            None => Err(error()),
        }
    }
    pub fn iter(&self) -> Iter<'_, T> {
        IntoIter { item: self.as_ref() }
    }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IntoIter { item: self.as_mut() }
    }
    pub fn and<U>(self, other: Option<U>) -> Option<U> {
        if self.is_some() { other } else { None }
    }
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Option<U>) -> Option<U> {
        match self {
            Some(value) => next(value),
            None => None,
        }
    }
    pub fn filter(self, keep: impl FnOnce(&T) -> bool) -> Option<T> {
        let value = self?;
        if keep(&value) { Some(value) } else { None }
    }
    pub fn or(self, other: Option<T>) -> Option<T> {
        match self {
            Some(value) => Some(value),
            None => other,
        }
    }
    pub fn or_else(self, other: impl FnOnce() -> Option<T>) -> Option<T> {
        match self {
            Some(value) => Some(value),
            None => other(),
        }
    }
    pub fn xor(self, other: Option<T>) -> Option<T> {
        if self.is_some() && other.is_some() { None } else { self.or(other) }
    }
    pub fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        unsafe { self.as_mut().unwrap_unchecked() }
    }
    pub fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(|| value)
    }
    pub fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }
    pub fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> &mut T {
        if self.is_none() {
            *self = Some(make());
        }
        unsafe { self.as_mut().unwrap_unchecked() }
    }
    pub const fn take(&mut self) -> Option<T> {
        mem::replace(self, None)
    }
    pub fn take_if(&mut self, test: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if test(self.as_mut()?) { self.take() } else { None }
    }
    pub const fn replace(&mut self, value: T) -> Option<T> {
        mem::replace(self, Some(value))
    }
    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }
}

impl<T> Option<&T> {
    pub const fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        match self {
            Some(value) => Some(*value),
            None => None,
        }
    }
    pub fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        Some(T::clone(self?))
    }
}

impl<T> Option<&mut T> {
    pub fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        Some(*self?)
    }
    pub fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        Some(T::clone(self?))
    }
}

impl<T> Option<Option<T>> {
    pub fn flatten(self) -> Option<T> {
        self?
    }
}

impl<T, U> Option<(T, U)> {
    pub fn unzip(self) -> (Option<T>, Option<U>) {
        match self {
            Some((left, right)) => (Some(left), Some(right)),
            None => (None, None),
        }
    }
}

impl<T, E> Option<Result<T, E>> {
    pub fn transpose(self) -> Result<Option<T>, E> {
        match self {
            Some(Ok(value)) => Ok(Some(value)),
            Some(Err(error)) => Err(error),
            None => Ok(None),
        }
    }
}

impl bool {
    pub fn then<T>(self, make: impl FnOnce() -> T) -> Option<T> {
        if self { Some(make()) } else { None }
    }
    pub fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

impl<T: Eq> Eq for Option<T> {}
impl<T: PartialEq> PartialEq for Option<T> {
    #[inline]
    fn eq(&self, other: &Option<T>) -> bool {
        match (self, other) {
            (Some(left), Some(right)) => *left == *right,
            (None, None) => true,
            _ => false,
        }
    }
}

impl<T: PartialOrd> PartialOrd for Option<T> {
    fn partial_cmp(&self, other: &Option<T>) -> Option<Ordering> {
        match (self, other) {
            (Some(left), Some(right)) => T::partial_cmp(left, right),
            _ => Some(Ord::cmp(&self.is_some(), &other.is_some())),
        }
    }
}

impl<T: Ord> Ord for Option<T> {
    fn cmp(&self, other: &Option<T>) -> Ordering {
        match (self, other) {
            (Some(left), Some(right)) => T::cmp(left, right),
            _ => Ord::cmp(&self.is_some(), &other.is_some()),
        }
    }
}

impl<T: Hash> Hash for Option<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_isize(self.is_some() as isize);
        if let Some(value) = self {
            T::hash(value, state);
        }
    }
}

impl<T: Debug> Debug for Option<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Some(value) => fmt::derived_tuple(f, "Some", &[value as &dyn Debug]),
            None => f.write_str("None"),
        }
    }
}

defaults! { [T] Option<T> = None; }
conversions! { [T] T => Option<T>, |value| Some(value); }

#[derive(Clone, Debug)]
pub struct IntoIter<T> {
    item: Option<T>,
}

pub type Iter<'a, T> = IntoIter<&'a T>;
pub type IterMut<'a, T> = IntoIter<&'a mut T>;

impl<T> Iterator for IntoIter<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.item.take()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        crate::iter::exactly(self.item.is_some() as usize)
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.item.take()
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

iterate_with!([T] Option<T> => IntoIter<T>, T, |item| IntoIter { item });
iterate_with!(['a, T] &'a Option<T> => Iter<'a, T>, &'a T, |option| option.iter());
iterate_with!(['a, T] &'a mut Option<T> => IterMut<'a, T>, &'a mut T, |option| option.iter_mut());
