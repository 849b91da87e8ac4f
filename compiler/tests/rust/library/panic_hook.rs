// A panic inside the library names the caller's line, runs the hook, and ends the process.
//~ prints: line 12: index out of bounds: the len is 1 but the index is 4
//~ exit: 101
//~ no-oracle: the oracle is built to abort, which ends with a signal

fn main() {
    std::panic::set_hook(Box::new(|info| {
        println!("line {}: {}", info.location().unwrap().line(), info.payload_as_str().unwrap());
    }));
    let mut items = vec![1];
    let position = std::hint::black_box(4);
    items[0] = items[position];
}
