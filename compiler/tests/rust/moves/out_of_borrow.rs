fn main() {
    let texts = vec![String::new()];
    let _first = texts[0]; //~ error: cannot be moved
}
