// Sizes, niches, representations, unions, unsized tails and the passing of aggregates.
use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::mem::{MaybeUninit, align_of, align_of_val, size_of, size_of_val};
use std::rc::Rc;
#[derive(Debug, Clone, Copy)]
struct Mixed(u8, u64, u16, f32);
#[repr(C)]
struct Ordered(u8, u64, u16);
#[repr(align(64))]
struct Line(u8);
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
#[repr(i16)]
enum Level { Low = -300, Middle, High = 1 << 10 }
#[derive(Debug, Clone, Copy)]
enum Small { Byte(u8), Word(u32), Float(f32), Both(u8, u16), Nothing }
#[derive(Debug, Clone)]
enum Nested { Text(String), Number(u64), First, Second }
#[derive(Debug)]
enum Never {}
union Bits { float: f32, word: u32, bytes: [u8; 4] }
struct Tail<T: ?Sized> { head: u8, rest: T }
macro_rules! sizes {
    ($($ty:ty),*) => { println!("{:?}", [$(size_of::<$ty>()),*]) };
}
#[inline(never)]
fn pass<T>(value: T) -> T {
    value
}
fn show<T: Debug + Clone>(value: T) {
    println!("{:?} {:?}", pass(Some(Some(value.clone()))), pass((1u8, value, None::<T>, Some(None::<T>))));
}
fn main() {
    sizes!(Mixed, Ordered, Line, Level, Small, (), [u16; 3], u128, &str, &dyn Debug, Never, Option<Never>);
    sizes!(Option<&u8>, Option<Box<str>>, Option<Vec<u8>>, Option<Option<bool>>, Option<char>, Option<Ordering>);
    sizes!(Option<Small>, Option<Level>, Option<u32>, Option<fn()>, Result<u8, Never>, Option<Cell<bool>>);
    sizes!(Option<MaybeUninit<&u8>>, Option<(u32, bool)>, Option<Rc<str>>, Result<Box<u8>, ()>);
    let lines = [Line(1), Line(2)];
    println!("{} {} {}", align_of::<Line>(), &raw const lines[1] as usize % 64, lines[1].0);
    let ordered = Ordered(1, 2, 3);
    println!("{} {}", &raw const ordered.2 as usize - &raw const ordered.0 as usize, ordered.1);
    println!("{} {} {}", Level::Middle as i32, pass(Level::High) as u8, Level::Low < Level::High);
    show(Mixed(1, 2, 3, 4.5));
    show([Small::Byte(1), Small::Word(70000), Small::Float(0.5), Small::Both(2, 300), Small::Nothing]);
    show(Small::Both(2, 300));
    show(Small::Float(1.5));
    show((Nested::Text("text".into()), Nested::Number(9), Nested::First, Nested::Second));
    show(Nested::Number(u64::MAX));
    show(Ok::<f64, (u8, u32)>(2.5));
    show(Err::<f64, (u8, u32)>((1, 2)));
    show(Ok::<u64, u8>(u64::MAX));
    show(Err::<u64, i8>(-2));
    show((Level::Low, 'x', true, Ordering::Less));
    show(-5i128);
    show([1u8, 2, 3]);
    let mut bits = Bits { float: 1.0 };
    unsafe {
        bits.word += 1 << 23;
        println!("{} {:x}", { bits.float }, u32::from_ne_bytes(pass(bits).bytes));
    }
    let slice: &Tail<[u32]> = &Tail { head: 1, rest: [2, 3, 4] };
    let object: Box<Tail<dyn Debug>> = Box::new(Tail { head: 5, rest: (6u64, String::from("seven")) });
    println!("{} {:?} {} {}", slice.head, &slice.rest, size_of_val(slice), align_of_val(slice));
    println!("{} {:?} {} {}", object.head, &object.rest, size_of_val(&*object), align_of_val(&*object));
    let (text, shared): (Rc<str>, Rc<dyn Debug>) = (Rc::from("shared"), Rc::new(1u128 << 100));
    println!("{text} {:?}", shared.clone());
}
