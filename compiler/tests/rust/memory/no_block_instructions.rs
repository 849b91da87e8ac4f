//~ targets: aarch64
fn main() {
    let mut bytes = [0u8; 4];
    let start = bytes.as_mut_ptr();
    unsafe {
        __blockmove(start, start.add(2), 2); //~ error: `__blockmove` is not supported on aarch64-linux
        __blockfill(start, 4, 1); //~ error: `__blockfill` is not supported on aarch64-linux
    }
}
