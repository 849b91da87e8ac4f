// A generic constant is evaluated for each instance that is reached.
fn small<T>() {
    const { assert!(size_of::<T>() <= 2, "too big") } //~ error: it panics: too big
}
fn main() {
    small::<u8>();
    small::<u64>();
}
