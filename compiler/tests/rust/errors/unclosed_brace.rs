fn main() { //~ error: this `{` is never closed
    if true {
}
