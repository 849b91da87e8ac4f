fn main() {
    "open; //~ error: this literal is never closed
}
