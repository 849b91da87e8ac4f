//! Borrowed and owned forms of the same data.

use crate::ops::Deref;

pub trait Borrow<Borrowed: ?Sized> {
    fn borrow(&self) -> &Borrowed;
}

pub trait BorrowMut<Borrowed: ?Sized>: Borrow<Borrowed> {
    fn borrow_mut(&mut self) -> &mut Borrowed;
}

impl<T: ?Sized> Borrow<T> for T {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: ?Sized> BorrowMut<T> for T {
    fn borrow_mut(&mut self) -> &mut T {
        self
    }
}

macro_rules! borrow_target {
    ($([$($generics:tt)*] $owner:ty => $target:ty;)*) => {$(
        impl<$($generics)*> Borrow<$target> for $owner {
            fn borrow(&self) -> &$target { &**self }
        }
    )*};
}
borrow_target! {
    [T: ?Sized] &T => T;
    [T: ?Sized] &mut T => T;
    [T: ?Sized] Box<T> => T;
    [T: ?Sized] crate::rc::Rc<T> => T;
    [T: ?Sized] crate::sync::Arc<T> => T;
    [T: ?Sized + ToOwned] Cow<'_, T> => T;
    [T] Vec<T> => [T];
    [] String => str;
    [] crate::ffi::OsString => crate::ffi::OsStr;
    [] crate::path::PathBuf => crate::path::Path;
}

pub trait ToOwned {
    type Owned: Borrow<Self>;
    fn to_owned(&self) -> Self::Owned;
    fn clone_into(&self, target: &mut Self::Owned) {
        *target = self.to_owned();
    }
}

impl<T: Clone> ToOwned for T {
    type Owned = T;
    fn to_owned(&self) -> T {
        T::clone(self)
    }
}

pub enum Cow<'a, B: ?Sized + ToOwned> {
    Borrowed(&'a B),
    Owned(<B as ToOwned>::Owned),
}

impl<B: ?Sized + ToOwned> Cow<'_, B> {
    pub fn into_owned(self) -> B::Owned {
        match self {
            Cow::Borrowed(borrowed) => B::to_owned(borrowed),
            Cow::Owned(owned) => owned,
        }
    }

    pub fn to_mut(&mut self) -> &mut B::Owned {
        if let Cow::Borrowed(borrowed) = *self {
            *self = Cow::Owned(B::to_owned(borrowed));
        }
        match self {
            Cow::Owned(owned) => owned,
            Cow::Borrowed(_) => unreachable!(),
        }
    }
}

impl<B: ?Sized + ToOwned> Deref for Cow<'_, B> {
    type Target = B;
    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(borrowed) => *borrowed,
            Cow::Owned(owned) => <B::Owned as Borrow<B>>::borrow(owned),
        }
    }
}

impl<B: ?Sized + ToOwned> Clone for Cow<'_, B> {
    fn clone(&self) -> Self {
        match self {
            Cow::Borrowed(borrowed) => Cow::Borrowed(*borrowed),
            Cow::Owned(_) => Cow::Owned(B::to_owned(&**self)),
        }
    }
}

compare_as_target!([B: ?Sized + ToOwned] Cow<'_, B>, B);
format_as_target!(Display for [B: ?Sized + ToOwned] Cow<'_, B>, B);
views! { [B: ?Sized + ToOwned] Cow<'_, B> => B, |cow| &**cow; }

defaults! {
    [] Cow<'_, str> = Cow::Borrowed("");
    [T: Clone] Cow<'_, [T]> = Cow::Owned(Vec::new());
}

conversions! {
    ['a] &'a str => Cow<'a, str>, |text| Cow::Borrowed(text);
    ['a] &'a String => Cow<'a, str>, |text| Cow::Borrowed(text.as_str());
    ['a] String => Cow<'a, str>, |text| Cow::Owned(text);
    ['a, T: Clone] &'a [T] => Cow<'a, [T]>, |items| Cow::Borrowed(items);
    ['a, T: Clone] Vec<T> => Cow<'a, [T]>, |items| Cow::Owned(items);
    [] Cow<'_, str> => String, |text| text.into_owned();
    [T: Clone] Cow<'_, [T]> => Vec<T>, |items| items.into_owned();
}
