//~ no-oracle: rustc's aborting panic raises a signal
fn main() {
    let items = [1, 2, 3];
    println!("{}", items[std::hint::black_box(3)]); //~ exit: 101
    //~ stderr: failed_check.rs:4:20
    //~ stderr: the len is 3 but the index is 3
}
