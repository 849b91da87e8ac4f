//! Hashing. The default hasher is quick and has no random key, so it does not resist chosen collisions.

use crate::marker::PhantomData;

pub trait Hash {
    fn hash<H: Hasher>(&self, state: &mut H);

    fn hash_slice<H: Hasher>(items: &[Self], state: &mut H)
    where
        Self: Sized,
    {
        for item in items {
            Self::hash(item, state);
        }
    }
}

macro_rules! hash_integers {
    ($($unsigned:ident $write_unsigned:ident $signed:ident $write_signed:ident),*) => {
        pub trait Hasher {
            fn finish(&self) -> u64;
            fn write(&mut self, bytes: &[u8]);
            $(
                fn $write_unsigned(&mut self, value: $unsigned) { self.write(&value.to_ne_bytes()) }
                fn $write_signed(&mut self, value: $signed) { self.$write_unsigned(value as $unsigned) }
            )*
        }
        impl<H: ?Sized + Hasher> Hasher for &mut H {
            fn finish(&self) -> u64 { H::finish(&**self) }
            fn write(&mut self, bytes: &[u8]) { H::write(&mut **self, bytes) }
            $(fn $write_unsigned(&mut self, value: $unsigned) { H::$write_unsigned(&mut **self, value) })*
        }
        $(hash_integer!($unsigned $write_unsigned); hash_integer!($signed $write_signed);)*
    };
}

macro_rules! hash_integer {
    ($integer:ident $write:ident) => {
        impl Hash for $integer {
            fn hash<H: Hasher>(&self, state: &mut H) {
                H::$write(state, *self)
            }
            fn hash_slice<H: Hasher>(items: &[$integer], state: &mut H) {
                H::write(state, unsafe {
                    crate::slice::from_raw_parts(items.as_ptr() as *const u8, size_of_val(items))
                })
            }
        }
    };
}

hash_integers! {
    u8 write_u8 i8 write_i8, u16 write_u16 i16 write_i16, u32 write_u32 i32 write_i32, u64 write_u64 i64 write_i64,
    u128 write_u128 i128 write_i128, usize write_usize isize write_isize
}

impl Hash for bool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u8(*self as u8)
    }
}

impl Hash for char {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(*self as u32)
    }
}

impl<T: ?Sized + Hash> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}

impl<T: ?Sized + Hash> Hash for &mut T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}

pub trait BuildHasher {
    type Hasher: Hasher;
    fn build_hasher(&self) -> Self::Hasher;

    #[inline]
    fn hash_one<T: Hash>(&self, value: T) -> u64
    where
        Self: Sized,
    {
        let mut state = self.build_hasher();
        T::hash(&value, &mut state);
        state.finish()
    }
}

pub struct BuildHasherDefault<H>(PhantomData<H>);

impl<H> BuildHasherDefault<H> {
    pub const fn new() -> BuildHasherDefault<H> {
        BuildHasherDefault(PhantomData)
    }
}

impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    type Hasher = H;
    fn build_hasher(&self) -> H {
        H::default()
    }
}

impl<H> Clone for BuildHasherDefault<H> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

defaults! { [H] BuildHasherDefault<H> = BuildHasherDefault(PhantomData); }

pub type RandomState = BuildHasherDefault<DefaultHasher>;

#[derive(Clone, Debug, Default)]
pub struct DefaultHasher {
    state: u64,
}

impl DefaultHasher {
    pub const fn new() -> DefaultHasher {
        DefaultHasher { state: 0 }
    }
}

impl Hasher for DefaultHasher {
    fn finish(&self) -> u64 {
        self.state
    }

    fn write(&mut self, bytes: &[u8]) {
        let mut rest = bytes;
        while let Some((word, after)) = rest.split_first_chunk::<8>() {
            self.write_u64(u64::from_le_bytes(*word));
            rest = after;
        }
        let mut last = rest.len() as u64;
        for byte in rest {
            last = last << 8 | *byte as u64;
        }
        self.write_u64(last);
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value as u64)
    }
    fn write_u16(&mut self, value: u16) {
        self.write_u64(value as u64)
    }
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value as u64)
    }
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64)
    }

    /// Folds the two halves of a full product together, so that every bit of the input reaches every bit of the state.
    fn write_u64(&mut self, value: u64) {
        // The fractions of the square root of three and of the golden ratio.
        const OFFSET: u64 = 0xbb67_ae85_84ca_a73b;
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = self.state ^ value ^ OFFSET;
        self.state = mixed * MULTIPLIER ^ unsafe { __multiply_high::<u64>(mixed, MULTIPLIER) };
    }
}
