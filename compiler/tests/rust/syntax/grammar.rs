#!/usr/bin/env pinion
#![allow(unused)]
/* A /* nested */ comment. */
use std::convert::Infallible;

#[derive(Debug, Default)]
struct Pair {
    r#type: u8,
    #[cfg(any())]
    absent: Missing,
    union: (u8, (u8, u8)),
}

#[cfg_attr(all(), derive(Clone, Copy, PartialEq))]
enum Side {
    Left,
    Right,
}
const LEFT: Side = Side::Left;

fn apply<F: for<'a> Fn(&'a u8) -> u8 + Copy, const N: usize>(f: F) -> Vec<Vec<u8>> {
    vec![vec![f(&(N as u8))]]
}

fn covered(side: Side, byte: u8, slice: &[bool], result: Result<u8, Infallible>) -> u8 {
    let Ok(value) = result;
    let late;
    match (side, byte) {
        (LEFT, _) | (Side::Right, ..128) => late = 1,
        (_, 128..=u8::MAX) => late = 2,
    }
    match slice {
        [] | [true, ..] => value + late,
        [false] | [false, .., _] => 0,
    }
}

fn main() {
    println!("{:?}", ["a\
        b", r#"\"q""#, "\u{e9}\x41\t"]); //~ prints: ["ab", "\\\"q\"", "éA\t"]
    println!("{:?}", (b"a\xff", br"\n", b'\'', '\'')); //~ prints: ([97, 255], [92, 110], 39, '\'')
    println!("{:?}", (0x_fF, 0o17, 0b1_1u8, 1e3, 2., 1_0.5e-1f32, 7f64)); //~ prints: (255, 15, 3, 1000.0, 2.0, 1.05, 7.0)
    let pair = Pair { r#type: 1, union: (2, (3, 4)) };
    println!("{} {}", pair.r#type, pair.union.1.1); //~ prints: 1 4
    println!("{} {}", 1 + 2 * 3 << 1 | 1, -2i32.pow(2) as i8 == -4 && !false); //~ prints: 15 true
    let nested: Vec<Vec<u8>>= apply::<_, { 1 + 2 }>(|&n| n + 1);
    println!("{nested:?} {}", <Vec<u8>>::new().len()); //~ prints: [[4]] 0

    let (mut a, mut b, mut c);
    (a, b) = (1, 2);
    (a, b) = (b, a);
    [c, ..] = [7, 8, 9];
    Pair { r#type: a, .. } = Pair { r#type: a + 10, ..Default::default() };
    _ = b;
    println!("{a} {b} {c}"); //~ prints: 12 1 7

    let found = 'search: {
        if let [first, rest @ ..] = [1, 2, 3] && first == 1 && let Some(&last) = rest.last() {
            break 'search last;
        }
        0
    };
    { a += 1 } *&mut a += 1;
    match a { 14 => 1u8, _ => 2 }.to_string();
    #[cfg(any())]
    let found = 0;
    println!("{found} {a} {}", later()); //~ prints: 3 14 5
    fn later() -> u8 {
        use Side::*;
        covered(Right, 200, &[], Ok(3))
    }
}
