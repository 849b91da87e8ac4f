//! What instruction selection and register allocation must achieve.

use std::hint::black_box;

#[inline(never)]
fn bump(counts: &mut [u32; 256], byte: u8) {
    counts[byte as usize] += 3; //~ x86_64: add !mov !shl !lea; s390x: asi
}

#[inline(never)]
fn scaled_sum(a: u64, b: u64) -> u64 {
    a.wrapping_add(b.wrapping_mul(8)).wrapping_add(5) //~ x86_64: lea !add !shl !mov
}

#[inline(never)]
fn dispatch(code: u8, x: u32) -> u32 {
    match code {
        //~ x86_64: jmp !je; aarch64: br; s390x: agfi
        0 => x + 1,
        1 => x * 7,
        2 => x ^ 9,
        3 => x << 4,
        4 => x >> 2,
        5 => !x,
        _ => 0,
    }
}

#[inline(never)]
fn mixed(words: &[u64]) -> u64 {
    let (mut a, mut b, mut c) = (1u64, 2u64, 3u64);
    for &word in words {
        (a, b, c) = (b ^ word, c.rotate_left(5), a.wrapping_add(b)); //~ x86_64: !rsp !push !call; aarch64: !sp
    }
    a ^ b ^ c
}

#[inline(never)]
fn widened(n: i64) -> f64 {
    n as f64 //~ x86_64: xorps cvtsi2sd
}

fn main() {
    let mut counts = [0; 256];
    bump(black_box(&mut counts), black_box(200));
    println!("{} {}", counts[200], scaled_sum(black_box(1), black_box(2))); //~ prints: 3 22
    println!("{:?}", [1, 4, 9].map(|code| dispatch(black_box(code), black_box(8)))); //~ prints: [56, 2, 0]
    println!("{} {}", mixed(black_box(&[4, 5])), widened(black_box(-3))); //~ prints: 99 -3
}
