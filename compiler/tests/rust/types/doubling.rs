//! A type that doubles at every step is refused before it takes for ever to walk.
//~ no-oracle: rustc has no such limit

fn twice<T: Copy>(value: T) -> (T, T) {
    (value, value)
}

macro_rules! eight_times {
    ($value:expr) => {
        twice(twice(twice(twice(twice(twice(twice(twice($value))))))))
    };
}

fn main() {
    let small = eight_times!(1);
    eight_times!(small); //~ error: too large
}
