// A constant that panics is an error even though nothing uses it.
const fn element(index: usize) -> u8 {
    [1, 2][index]
}
const THIRD: u8 = element(2); //~ error: it panics: bounds check
fn main() {}
