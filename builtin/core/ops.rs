//! The traits behind operators, calls and destructors, and the range types.

macro_rules! binary_operators {
    ($($operator:ident $method:ident $assigning:ident $assign_method:ident;)*) => {$(
        pub trait $operator<Rhs = Self> {
            type Output;
            fn $method(self, other: Rhs) -> Self::Output;
        }
        pub trait $assigning<Rhs = Self> {
            fn $assign_method(&mut self, other: Rhs);
        }
    )*};
}
binary_operators! {
    Add add AddAssign add_assign;
    Sub sub SubAssign sub_assign;
    Mul mul MulAssign mul_assign;
    Div div DivAssign div_assign;
    Rem rem RemAssign rem_assign;
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
    Shl shl ShlAssign shl_assign;
    Shr shr ShrAssign shr_assign;
}

pub trait Neg {
    type Output;
    fn neg(self) -> Self::Output;
}

pub trait Not {
    type Output;
    fn not(self) -> Self::Output;
}

pub trait Deref {
    type Target: ?Sized;
    fn deref(&self) -> &Self::Target;
}

pub trait DerefMut: Deref {
    fn deref_mut(&mut self) -> &mut Self::Target;
}

pub trait Index<Position: ?Sized> {
    type Output: ?Sized;
    fn index(&self, index: Position) -> &Self::Output;
}

pub trait IndexMut<Position: ?Sized>: Index<Position> {
    fn index_mut(&mut self, index: Position) -> &mut Self::Output;
}

pub trait Drop {
    fn drop(&mut self);
}

/// `Args` is the tuple of the parameter types.
pub trait FnOnce<Args> {
    type Output;
    fn call_once(self, args: Args) -> Self::Output;
}

pub trait FnMut<Args>: FnOnce<Args> {
    fn call_mut(&mut self, args: Args) -> Self::Output;
}

pub trait Fn<Args>: FnMut<Args> {
    fn call(&self, args: Args) -> Self::Output;
}

#[derive(Clone, Copy)]
pub enum ControlFlow<B, C = ()> {
    Continue(C),
    Break(B),
}

#[derive(Clone)]
pub struct Range<T> {
    pub start: T,
    pub end: T,
}

#[derive(Clone)]
pub struct RangeFrom<T> {
    pub start: T,
}

#[derive(Clone, Copy)]
pub struct RangeTo<T> {
    pub end: T,
}

#[derive(Clone, Copy)]
pub struct RangeToInclusive<T> {
    pub end: T,
}

#[derive(Clone, Copy)]
pub struct RangeFull;

/// The fields are public only so that `std` can iterate over it.
#[derive(Clone)]
pub struct RangeInclusive<T> {
    pub first: T,
    pub last: T,
    pub exhausted: bool,
}

impl<T> RangeInclusive<T> {
    pub const fn new(first: T, last: T) -> RangeInclusive<T> {
        RangeInclusive { first, last, exhausted: false }
    }
}

impl<T: PartialOrd> Range<T> {
    pub fn contains(&self, item: &T) -> bool {
        self.start <= *item && *item < self.end
    }
}

impl<T: PartialOrd> RangeInclusive<T> {
    pub fn contains(&self, item: &T) -> bool {
        !self.exhausted && self.first <= *item && *item <= self.last
    }
}
