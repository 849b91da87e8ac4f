//! The standard traits for function pointers of up to eight parameters, all by address.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Pointer};
use crate::hash::{Hash, Hasher};

macro_rules! function_pointers {
    ($(($($parameter:ident)*))*) => {$(
        impl<R, $($parameter),*> PartialEq for fn($($parameter),*) -> R {
            fn eq(&self, other: &Self) -> bool { *self as usize == *other as usize }
        }
        impl<R, $($parameter),*> Eq for fn($($parameter),*) -> R {}
        impl<R, $($parameter),*> PartialOrd for fn($($parameter),*) -> R {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(self.cmp(other)) }
        }
        impl<R, $($parameter),*> Ord for fn($($parameter),*) -> R {
            fn cmp(&self, other: &Self) -> Ordering { (*self as usize).cmp(&(*other as usize)) }
        }
        impl<R, $($parameter),*> Hash for fn($($parameter),*) -> R {
            fn hash<S: Hasher>(&self, state: &mut S) { state.write_usize(*self as usize) }
        }
        impl<R, $($parameter),*> Pointer for fn($($parameter),*) -> R {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { Pointer::fmt(&(*self as *const u8), f) }
        }
        impl<R, $($parameter),*> Debug for fn($($parameter),*) -> R {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { Pointer::fmt(self, f) }
        }
    )*};
}

function_pointers! {
    () (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H)
}
