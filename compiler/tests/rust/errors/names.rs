mod vault {
    fn secret() {}
    pub struct Key(u32);
    pub(crate) fn shared() {}
    pub mod left {
        pub fn twin() {}
    }
    pub mod right {
        pub fn twin() {}
    }
}

use vault::absent; //~ error: cannot find `absent` in `names::vault`
use vault::left::*;
use vault::right::*;
pub use vault::shared; //~ error: too private to be re-exported
use std::mem::nothing; //~ error: it is missing from builtin/std

struct Twice;
struct Twice; //~ error: the name `Twice` is defined more than once
struct Point {
    x: i32,
    x: i32, //~ error: the name `x` is defined more than once
}
enum Shape {
    Circle { radius: u32 },
    Line(u32),
}
static LIMIT: u32 = 1;

fn unknown(_: Missing) {} //~ error: cannot find the type `Missing`
fn bound<T: Point>() {} //~ error: `Point` is not a trait
fn bare(_: &Clone) {} //~ error: write `dyn Clone`
fn surplus(_: Option<u8, u8>) {} //~ error: takes 1 generic argument(s), not 2
fn inferred() -> _ {} //~ error: `_` cannot stand for a type
fn repeated(a: u8, a: u8) {} //~ error: `a` is bound more than once
fn bodiless(); //~ error: declared without a body
fn method(&self) {} //~ error: only a function in a trait or impl can take `self` //~ error: no `Self` type

fn main() {
    absent();
    vault::secret(); //~ error: `secret` is private
    vault::Key(1); //~ error: `Key` is private
    twin(); //~ error: `twin` is ambiguous
    undeclared += 1; //~ error: cannot find the value `undeclared`
    {
        let inner = 1;
    }
    inner; //~ error: cannot find the value `inner`
    self.x; //~ error: there is no `self` here
    let LIMIT = 2; //~ error: cannot hide the item `LIMIT`
    let _ = Shape::Circle; //~ error: has named fields
    let _: impl Clone = 1; //~ error: `impl Trait` can stand only
    match Shape::Line(1) {
        Shape::Line(length) | Shape::Circle { .. } => {} //~ error: `length` is not bound in every alternative
        Shape::Line => {} //~ error: expected a constant, unit struct or unit variant
    }
    __no_such_thing(); //~ error: unknown intrinsic `__no_such_thing`
}
