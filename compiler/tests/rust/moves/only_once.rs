fn twice(action: impl Fn()) {
    action();
    action();
}
fn main() {
    let text = String::new();
    twice(|| drop(text)); //~ error: only `FnOnce`
}
