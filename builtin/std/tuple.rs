//! The standard traits for tuples of up to twelve elements.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};

macro_rules! tuples {
    ($(($($element:ident $index:tt)+))*) => {$(
        impl<$($element: PartialEq),+> PartialEq for ($($element,)+) {
            fn eq(&self, other: &Self) -> bool { $(self.$index == other.$index)&&+ }
        }
        impl<$($element: Eq),+> Eq for ($($element,)+) {}
        impl<$($element: PartialOrd),+> PartialOrd for ($($element,)+) {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                $(match $element::partial_cmp(&self.$index, &other.$index) {
                    Some(Ordering::Equal) => {}
                    decided => return decided,
                })+
                Some(Ordering::Equal)
            }
        }
        impl<$($element: Ord),+> Ord for ($($element,)+) {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                $(match $element::cmp(&self.$index, &other.$index) {
                    Ordering::Equal => {}
                    decided => return decided,
                })+
                Ordering::Equal
            }
        }
        impl<$($element: Hash),+> Hash for ($($element,)+) {
            fn hash<State: Hasher>(&self, state: &mut State) { $($element::hash(&self.$index, state);)+ }
        }
        impl<$($element: Default),+> Default for ($($element,)+) {
            fn default() -> Self { ($($element::default(),)+) }
        }
        impl<$($element: Debug),+> Debug for ($($element,)+) {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::derived_tuple(f, "", &[$(&self.$index as &dyn Debug),+])
            }
        }
    )*};
}
tuples! {
    (A 0)
    (A 0 B 1)
    (A 0 B 1 C 2)
    (A 0 B 1 C 2 D 3)
    (A 0 B 1 C 2 D 3 E 4)
    (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11)
}

defaults! { [] () = (); }

conversions! {
    [T] (T, T) => [T; 2], |pair| [pair.0, pair.1];
    [T] (T, T, T) => [T; 3], |triple| [triple.0, triple.1, triple.2];
    [T] [T; 2] => (T, T), |array| { let [first, second] = array; (first, second) };
    [T] [T; 3] => (T, T, T), |array| { let [first, second, third] = array; (first, second, third) };
}
