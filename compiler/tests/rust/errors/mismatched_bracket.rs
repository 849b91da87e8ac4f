fn main() {
    let x = (1, 2]; //~ error: expected `)`, found `]`
}
