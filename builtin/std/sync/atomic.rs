//! Atomic values. Every operation is sequentially consistent, whatever ordering it is given.

use crate::cell::UnsafeCell;
use crate::fmt::{self, Debug};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub fn fence(_order: Ordering) {
    unsafe { __fence() }
}
pub fn compiler_fence(order: Ordering) {
    fence(order)
}

/// `$bits` is the integer that the hardware works on.
macro_rules! atomic {
    ([$($generic:ident)?] $atomic:ident, $value:ty, $bits:ty) => {
        #[repr(transparent)]
        pub struct $atomic<$($generic)?> {
            value: UnsafeCell<$value>,
        }

        impl<$($generic)?> $atomic<$($generic)?> {
            pub const fn new(value: $value) -> Self { $atomic { value: UnsafeCell::new(value) } }
            pub const fn into_inner(self) -> $value { self.value.into_inner() }
            pub const fn as_ptr(&self) -> *mut $value { self.value.get() }
            pub fn get_mut(&mut self) -> &mut $value { self.value.get_mut() }
            fn bits(&self) -> *mut $bits { self as *const Self as *mut $bits }

            pub fn load(&self, _order: Ordering) -> $value {
                unsafe { __transmute::<$bits, $value>(__atomic_load::<$bits>(self.bits())) }
            }
            pub fn store(&self, value: $value, _order: Ordering) {
                unsafe { __atomic_store::<$bits>(self.bits(), value as $bits) }
            }
            pub fn swap(&self, value: $value, _order: Ordering) -> $value {
                unsafe { __transmute::<$bits, $value>(__atomic_swap::<$bits>(self.bits(), value as $bits)) }
            }

            pub fn compare_exchange(
                &self,
                expected: $value,
                new: $value,
                _success: Ordering,
                _failure: Ordering,
            ) -> Result<$value, $value> {
                let old = unsafe {
                    __transmute::<$bits, $value>(__atomic_compare_swap::<$bits>(
                        self.bits(),
                        expected as $bits,
                        new as $bits,
                    ))
                };
                if old == expected { Ok(old) } else { Err(old) }
            }

            pub fn compare_exchange_weak(
                &self,
                expected: $value,
                new: $value,
                success: Ordering,
                failure: Ordering,
            ) -> Result<$value, $value> {
                self.compare_exchange(expected, new, success, failure)
            }

            pub fn fetch_update(
                &self,
                success: Ordering,
                failure: Ordering,
                mut change: impl FnMut($value) -> Option<$value>,
            ) -> Result<$value, $value> {
                loop {
                    let old = self.load(failure);
                    let Some(new) = change(old) else { return Err(old) };
                    if self.compare_exchange(old, new, success, failure).is_ok() { return Ok(old); }
                }
            }
        }

        impl<$($generic)?> Debug for $atomic<$($generic)?> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { Debug::fmt(&self.load(Ordering::Relaxed), f) }
        }

        defaults! { [$($generic)?] $atomic<$($generic)?> = Self::new(<$value as Default>::default()); }
        conversions! { [$($generic)?] $value => $atomic<$($generic)?>, |value| Self::new(value); }
    };
}

macro_rules! updates {
    ($atomic:ident $value:ident: $($method:ident |$old:ident, $operand:ident| $new:expr;)*) => {
        impl $atomic {$(
            pub fn $method(&self, $operand: $value, order: Ordering) -> $value {
                let (Ok(old) | Err(old)) = self.fetch_update(order, order, |$old| Some($new));
                old
            }
        )*}
    };
}

macro_rules! bit_updates {
    ($atomic:ident $value:ident) => {
        updates! { $atomic $value:
            fetch_and |old, operand| old & operand;
            fetch_nand |old, operand| !(old & operand);
            fetch_or |old, operand| old | operand;
            fetch_xor |old, operand| old ^ operand;
        }
    };
}

macro_rules! atomic_integers {
    ($($atomic:ident $integer:ident),*) => {$(
        atomic!([] $atomic, $integer, $integer);
        bit_updates!($atomic $integer);
        updates! { $atomic $integer:
            fetch_max |old, operand| old.max(operand);
            fetch_min |old, operand| old.min(operand);
        }
        impl $atomic {
            pub fn fetch_add(&self, amount: $integer, _order: Ordering) -> $integer {
                unsafe { __atomic_add::<$integer>(self.bits(), amount) }
            }
            pub fn fetch_sub(&self, amount: $integer, order: Ordering) -> $integer {
                self.fetch_add(amount.wrapping_neg(), order)
            }
        }
    )*};
}
atomic_integers!(AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize);
atomic_integers!(AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize);
atomic!([] AtomicBool, bool, u8);
bit_updates!(AtomicBool bool);
atomic!([T] AtomicPtr, *mut T, usize);
