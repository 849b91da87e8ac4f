//! Operator traits for references and callables, and the short-circuiting types.

mod range;
mod scalar;

pub use core::ops::*;
pub(crate) use range::positions;
pub use range::{Bound, RangeBounds};

use crate::fmt;

dereference!([T: ?Sized] &T => T, |reference| **reference);
dereference!(mut [T: ?Sized] &mut T => T, |reference| **reference);

impl<Args, F: ?Sized + Fn<Args>> FnOnce<Args> for &F {
    type Output = F::Output;
    fn call_once(self, args: Args) -> F::Output {
        F::call(self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> FnMut<Args> for &F {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call(*self, args)
    }
}

impl<Args, F: ?Sized + Fn<Args>> Fn<Args> for &F {
    fn call(&self, args: Args) -> F::Output {
        F::call(*self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnOnce<Args> for &mut F {
    type Output = F::Output;
    fn call_once(self, args: Args) -> F::Output {
        F::call_mut(self, args)
    }
}

impl<Args, F: ?Sized + FnMut<Args>> FnMut<Args> for &mut F {
    fn call_mut(&mut self, args: Args) -> F::Output {
        F::call_mut(&mut **self, args)
    }
}

/// A type that either goes on with a value or stops, for `try_fold` and its like. `?` is built in, and does not use it.
pub trait Try: Sized {
    type Output;
    fn from_output(output: Self::Output) -> Self;
    /// The value to go on with, or else `self`.
    fn into_output(self) -> Result<Self::Output, Self>;
}

macro_rules! short_circuiting {
    ($([$($generics:tt)*] $subject:ty, $go_on:path;)*) => {$(
        impl<$($generics)*> Try for $subject {
            type Output = T;
            fn from_output(output: T) -> Self { $go_on(output) }
            fn into_output(self) -> Result<T, Self> {
                match self {
                    $go_on(output) => Ok(output),
                    stopped => Err(stopped),
                }
            }
        }
    )*};
}
short_circuiting! {
    [T] Option<T>, Option::Some;
    [T, E] Result<T, E>, Result::Ok;
    [B, T] ControlFlow<B, T>, ControlFlow::Continue;
}

impl<B, C> ControlFlow<B, C> {
    pub fn is_break(&self) -> bool {
        matches!(self, ControlFlow::Break(_))
    }
    pub fn is_continue(&self) -> bool {
        !self.is_break()
    }
    pub fn break_value(self) -> Option<B> {
        if let ControlFlow::Break(value) = self { Some(value) } else { None }
    }
    pub fn continue_value(self) -> Option<C> {
        self.into_output().ok()
    }
}

impl<B: Eq, C: Eq> Eq for ControlFlow<B, C> {}
impl<B: PartialEq, C: PartialEq> PartialEq for ControlFlow<B, C> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (ControlFlow::Continue(left), ControlFlow::Continue(right)) => *left == *right,
            (ControlFlow::Break(left), ControlFlow::Break(right)) => *left == *right,
            _ => false,
        }
    }
}

impl<B: fmt::Debug, C: fmt::Debug> fmt::Debug for ControlFlow<B, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ControlFlow::Continue(value) => f.debug_tuple("Continue").field(value).finish(),
            ControlFlow::Break(value) => f.debug_tuple("Break").field(value).finish(),
        }
    }
}
