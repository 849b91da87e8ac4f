//! `Debug` for adaptors and sources: each shows what it draws on, and leaves out its closures.

use super::*;
use crate::fmt::{Debug, Formatter, Result};

macro_rules! show_fields {
    ($([$($bounds:tt)*] $name:ident<$($parameter:ident),*> { $($label:ident: $field:ident),* })*) => {$(
        impl<$($bounds)*> Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($label), &self.$field))*.finish()
            }
        }
    )*};
}
show_fields! {
    [I: Debug, F] Map<I, F> { iter: inner }
    [I: Debug, P] Filter<I, P> { iter: inner }
    [I: Debug, F] FilterMap<I, F> { iter: inner }
    [I: Debug, F] Inspect<I, F> { iter: inner }
    [I: Debug, F] MapWhile<I, F> { iter: inner }
    [I: Debug] Enumerate<I> { iter: inner, count: position }
    [I: Debug] Rev<I> { iter: inner }
    [I: Debug] Cloned<I> { it: inner }
    [I: Debug] Copied<I> { it: inner }
    [I: Debug] Skip<I> { iter: inner, n: count }
    [I: Debug] Take<I> { iter: inner, n: count }
    [I: Debug] Cycle<I> { orig: original, iter: current }
    [I: Debug, S: Debug, F] Scan<I, S, F> { iter: inner, state: state }
    [I: Debug + Iterator<Item = T>, T: Debug] Peekable<I> { iter: inner, peeked: peeked }
    [I: Debug] Fuse<I> { iter: inner }
    [I: Debug] StepBy<I> { iter: inner, step: step }
    [I: Debug, P] SkipWhile<I, P> { iter: inner }
    [I: Debug, P] TakeWhile<I, P> { iter: inner }
    [A: Debug, B: Debug] Chain<A, B> { a: front, b: back }
    [A: Debug, B: Debug] Zip<A, B> { a: left, b: right }
    [I: Debug, Inner: Debug] Flatten<I, Inner> { iter: outer, frontiter: front, backiter: back }
    [T: Debug] Repeat<T> { element: item }
    [T: Debug] RepeatN<T> { count: count, element: item }
    [T: Debug, F] Successors<T, F> { next: next }
    [F] RepeatWith<F> {}
    [F] FromFn<F> {}
}
