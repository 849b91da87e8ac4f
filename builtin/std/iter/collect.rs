//! Sums, products, and collecting into types that are not collections themselves.

pub trait Sum<A = Self>: Sized {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self;
}

pub trait Product<A = Self>: Sized {
    fn product<I: Iterator<Item = A>>(items: I) -> Self;
}

macro_rules! accumulate {
    ($total:ident $method:ident $symbol:tt, $identity:expr, $($number:ident)*) => {$(
        impl $total for $number {
            fn $method<I: Iterator<Item = $number>>(mut items: I) -> $number {
                let mut total = $identity as $number;
                while let Some(item) = items.next() { total $symbol item; }
                total
            }
        }
        impl<'a> $total<&'a $number> for $number {
            fn $method<I: Iterator<Item = &'a $number>>(items: I) -> $number {
                <$number as $total<$number>>::$method(items.copied())
            }
        }
    )*};
}
accumulate!(Sum sum +=, 0u8, u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
// Only negative zero leaves every float as it is when added.
accumulate!(Sum sum +=, -0.0f64, f32 f64);
accumulate!(Product product *=, 1u8, u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

/// Yields the successes of `results`, and stops at the first error, which it keeps.
struct UntilError<'a, I, E> {
    results: I,
    error: &'a mut Option<E>,
}

impl<T, E, I: Iterator<Item = Result<T, E>>> Iterator for UntilError<'_, I, E> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        match self.results.next()? {
            Ok(value) => Some(value),
            Err(error) => {
                *self.error = Some(error);
                None
            }
        }
    }
}

macro_rules! stop_at_failure {
    ($($total:ident $method:ident $source:ident;)*) => {$(
        impl<A, E, B: $total<A>> $total<Result<A, E>> for Result<B, E> {
            fn $method<I: $source<Item = Result<A, E>>>(items: I) -> Result<B, E> {
                let mut error: Option<E> = None;
                let total = B::$method(UntilError { results: items.into_iter(), error: &mut error });
                match error { Some(error) => Err(error), None => Ok(total) }
            }
        }
        impl<A, B: $total<A>> $total<Option<A>> for Option<B> {
            fn $method<I: $source<Item = Option<A>>>(items: I) -> Option<B> {
                <Result<B, ()> as $total<Result<A, ()>>>::$method(
                    items.into_iter().map(|item: Option<A>| item.ok_or(())),
                )
                .ok()
            }
        }
    )*};
}
stop_at_failure! {
    FromIterator from_iter IntoIterator;
    Sum sum Iterator;
    Product product Iterator;
}

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(items: I) {
        for () in items {}
    }
}

impl<A, B, Left: Extend<A>, Right: Extend<B>> Extend<(A, B)> for (Left, Right) {
    fn extend<I: IntoIterator<Item = (A, B)>>(&mut self, pairs: I) {
        for (left, right) in pairs {
            self.0.extend(Some(left));
            self.1.extend(Some(right));
        }
    }
}

impl<A, B, Left: Default + Extend<A>, Right: Default + Extend<B>> FromIterator<(A, B)> for (Left, Right) {
    fn from_iter<I: IntoIterator<Item = (A, B)>>(pairs: I) -> (Left, Right) {
        let mut sides = (Left::default(), Right::default());
        <(Left, Right) as Extend<(A, B)>>::extend(&mut sides, pairs);
        sides
    }
}
