//~ targets: x86_64 s390x
//~ no-oracle: rustc has no such intrinsics
#[path = "support/trials.rs"]
mod trials;

use trials::{ascend, cases, failures, fill_with};

fn main() {
    let cases = cases(&[512]);
    let copy = |to: *mut u8, from: *const u8, count: isize| assert_eq!(unsafe { __blockmove(to, from, count) }, to);
    println!("{}", failures(&cases, copy, ascend)); //~ prints: 0
    for byte in [0, 0xa5] {
        let fill = |to: *mut u8, _: *const u8, count: isize| assert_eq!(unsafe { __blockfill(to, count, byte) }, to);
        println!("{}", failures(&cases, fill, fill_with(byte))); //~ prints: 0 //~ prints: 0
    }

    // A 32-bit count is signed, whatever lies above it in its register.
    let mut bytes = *b"abcdefgh";
    let (start, wide) = (bytes.as_mut_ptr(), std::hint::black_box(0x7_0000_0002i64));
    unsafe {
        __blockmove(start, start.add(4), wide as i32);
        __blockmove(start, start.add(6), (wide - 3) as i32);
        __blockfill(start.add(6), wide as i32, b'!');
        __blockfill(start, (wide - 4) as i32, b'?');
    }
    println!("{}", String::from_utf8_lossy(&bytes)); //~ prints: efcdef!!
}
