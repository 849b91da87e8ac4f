fn main() {
    let text = String::from("once");
    drop(text);
    drop(text); //~ error: has been moved already
}
