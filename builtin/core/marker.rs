//! Traits and types that carry no code. The compiler decides `Sized`; every type is `Send`, `Sync` and `Unpin`.

pub trait Sized {}

pub trait Copy: Clone {}

pub unsafe trait Send {}

pub unsafe trait Sync {}

pub trait Unpin {}

pub struct PhantomData<T: ?Sized>;

impl<T: ?Sized> Copy for PhantomData<T> {}
impl<T: ?Sized> Clone for PhantomData<T> {
    fn clone(&self) -> Self {
        PhantomData
    }
}
