//! Each type mistake gets one message, and checking goes on.

use std::rc::Rc;

struct Point {
    x: i32,
    y: i32,
}

mod sealed {
    pub struct Secret(u8);

    impl Secret {
        fn peek(&self) {}
    }
}

trait Left {
    fn side(&self) {}
}

trait Right {
    fn side(&self) {}
}

impl Left for Point {}
impl Right for Point {}

trait Generic {
    fn each<T>(&self, _: T) {}
}

impl Generic for Point {}

fn show(_: impl std::fmt::Display) {}

fn values(point: Point, secret: sealed::Secret) {
    let _: bool = 1; //~ error: expected `bool`, found `{integer}`
    let _ = if true { 1 } else { "one" }; //~ error: expected `{integer}`, found `&str`
    let _: u8 = if true { 1 }; //~ error: needs an `else`
    let _ = point.z; //~ error: `Point` has no field `z`
    let _ = Point { x: 1 }; //~ error: the field `y` is missing
    let _ = secret.0; //~ error: the field `0` is private
    let _ = 1u8 + 1u16; //~ error: expected `u8`, found `u16`
    let _ = 1.5 * 2; //~ error: cannot apply `*` to `{float}` and `{integer}`
    let _ = *point.x; //~ error: cannot be dereferenced
    let _ = point[0]; //~ error: cannot be indexed
    let _ = [1, 2][0u8]; //~ error: expected `usize`, found `u8`
    let _ = 1u32 as char; //~ error: cannot cast `u32` as `char`
    let _ = [String::new(); 2]; //~ error: `String` does not implement `Copy`
    let _: &dyn Generic = &point; //~ error: cannot be a `dyn` type
}

fn calls(point: Point, secret: sealed::Secret, shared: Rc<Vec<u8>>) {
    point.length().abs(); //~ error: no method named `length` found for `Point`
    "".frobnicate(); //~ error: missing from builtin/std
    secret.peek(); //~ error: `peek` is private
    point.side(); //~ error: from both `Left` and `Right`
    show(1, 2); //~ error: takes 1 argument, but is given 2
    (point.x)(); //~ error: cannot be called
    shared.push(1); //~ error: does not implement `DerefMut`
    shared.iter().map(|a, b| a.min(b)); //~ error: this closure takes 2 arguments
    for _ in 5u8 {} //~ error: `u8` does not implement
    show(point); //~ error: `Point` does not implement `Display`
}

fn patterns(point: Point, pair: (u8, u8), bytes: [u8; 2]) {
    let (_, _, _) = pair; //~ error: this pattern has 3 fields
    let Point { x } = point; //~ error: needs the field `y`
    let [_] = bytes; //~ error: cannot match `[u8; 2]`
    let Some(_) = pair else { return }; //~ error: expected `(u8, u8)`, found `Option<_>`
    let (0, _) = pair else {}; //~ error: must not fall through
}

fn unbounded<T>(value: T) -> T {
    value + value //~ error: cannot apply `+` to `T` and `T`
}

fn wrong_item() -> impl Iterator<Item = u8> { //~ error: expected `u8`, found `char`
    "".chars()
}

fn no_result(text: &str) -> u8 {
    text.parse::<u8>()? //~ error: needs the function to return `Result`
}

fn undecided() {
    let _list = Vec::new(); //~ error: type annotations needed
}

fn ranges() {
    let _: u8 = 256; //~ error: out of range for `u8`
    let _: u32 = -1; //~ error: cannot negate
    let _: i8 = -128;
}

fn unsized_local(text: &str) {
    let _copy = *text; //~ error: the size of `str` is not known
}

fn main() {}
