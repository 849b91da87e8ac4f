trait Animal: Clone {
    type Food: Copy;
    const LEGS: u32;
    fn speak(&self, times: u32) -> String;
    fn greet<T>(&self, other: T) {}
}

#[derive(Clone)]
struct Cat;
#[derive(Clone)]
struct Dog;
struct Fish;

impl Animal for Cat { //~ error: this impl lacks `speak`
    type Food = u8;
    const LEGS: u32 = 4;
}

impl Animal for Dog {
    type Food = String; //~ error: Copy
    const LEGS: u8 = 4; //~ error: expected `u32`, found `u8`
    fn speak(&mut self, times: u32) -> String { //~ error: expected `&Dog`, found `&mut Dog`
        String::new()
    }
    fn greet<T: Copy>(&self, other: T) {} //~ error: Copy
    fn fetch(&self) {} //~ error: `fetch` is not a member of `Animal`
}

trait Named: Clone {}
impl Named for Fish {} //~ error: Clone
impl<T: Copy> Named for Option<T> {}
impl Named for Option<u8> {} //~ error: conflicts with another impl of `Named`
impl Named for Option<Cat> {}
impl<T> Named for Dog {} //~ error: `T` is not constrained

unsafe trait Trusted {}
impl Trusted for Cat {} //~ error: must be an `unsafe impl`

impl std::fmt::Display for Vec<Cat> {} //~ error: not this crate's trait
impl String {} //~ error: not this crate's type

impl Cat {
    fn purr() {}
}
impl Cat {
    fn purr() {} //~ error: `purr` is defined more than once
}

#[derive(Clone, Copy)] //~ error: its field `name` is not
struct Tag {
    name: String,
}

enum List { //~ error: `List` contains itself
    Empty,
    Node(u32, Option<(List, u8)>),
}

fn main() {}
