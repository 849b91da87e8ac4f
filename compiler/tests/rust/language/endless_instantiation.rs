fn nest<T>(value: T) {
    nest(Some(value)) //~ error: ever larger types
}
fn main() {
    nest(0u8);
}
