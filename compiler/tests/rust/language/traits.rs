// Generics, traits, associated items, trait objects, operators, `Deref`, `?`, derives and macros.
use std::fmt::{self, Debug, Display};
use std::ops::{Add, AddAssign, Deref, DerefMut, Index, IndexMut, Neg};
mod shapes {
    pub trait Named {
        fn name(&self) -> String {
            "anonymous".to_string()
        }
    }
    pub trait Shape: Named + std::fmt::Debug {
        fn area(&self) -> f64;
        fn grow(&mut self, by: f64);
        fn finish(self: Box<Self>) -> f64 {
            self.area()
        }
        fn scaled<T: Into<f64>>(&self, by: T) -> f64 where Self: Sized {
            self.area() * by.into()
        }
    }
    #[derive(Debug)]
    pub struct Square(pub f64);
    #[derive(Debug)]
    pub struct Point;
    impl Named for Square {
        fn name(&self) -> String { format!("square {}", self.0) }
    }
    impl Named for Point {}
    impl Shape for Square {
        fn area(&self) -> f64 { self.0 * self.0 }
        fn grow(&mut self, by: f64) { self.0 += by }
    }
    impl Shape for Point {
        fn area(&self) -> f64 { 0.0 }
        fn grow(&mut self, _: f64) {}
    }
}
use shapes::{Named, Point, Shape, Square};
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Vector<T, const N: usize>([T; N]);
impl<T: Add<Output = T> + Copy, const N: usize> Add for Vector<T, N> {
    type Output = Self;
    fn add(self, other: Self) -> Self { Vector(std::array::from_fn(|i| self.0[i] + other.0[i])) }
}
impl<const N: usize> AddAssign<i32> for Vector<i32, N> {
    fn add_assign(&mut self, step: i32) { self.0.iter_mut().for_each(|x| *x += step * N as i32) }
}
impl<const N: usize> Neg for &Vector<i32, N> {
    type Output = Vector<i32, N>;
    fn neg(self) -> Self::Output { Vector(self.0.map(|x| -x)) }
}
impl<T, const N: usize> Index<char> for Vector<T, N> {
    type Output = T;
    fn index(&self, axis: char) -> &T { &self.0[axis as usize - 'x' as usize] }
}
impl<T, const N: usize> IndexMut<char> for Vector<T, N> {
    fn index_mut(&mut self, axis: char) -> &mut T { &mut self.0[axis as usize - 'x' as usize] }
}
#[derive(Default, Debug, Clone, PartialEq)]
struct Stack { items: Vec<u8>, label: Option<String> }
impl Deref for Stack {
    type Target = Vec<u8>;
    fn deref(&self) -> &Vec<u8> { &self.items }
}
impl DerefMut for Stack {
    fn deref_mut(&mut self) -> &mut Vec<u8> { &mut self.items }
}
trait Unit {
    type Value: Display;
    const ZERO: Self::Value;
    const WIDTH: usize = size_of::<Self::Value>() * 8;
}
impl Unit for Point { type Value = u16; const ZERO: u16 = 0; }
impl Unit for Square { type Value = &'static str; const ZERO: &'static str = "nil"; const WIDTH: usize = 1; }
fn describe<U>() -> impl Display where U: Unit { format!("{}/{}", U::ZERO, U::WIDTH) }
struct Failure(String);
impl From<std::num::ParseIntError> for Failure {
    fn from(error: std::num::ParseIntError) -> Self { Failure(error.to_string()) }
}
impl Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { write!(f, "<{}>", self.0) }
}
fn sum(text: &str) -> Result<i32, Failure> {
    let mut total = 0;
    for word in text.split(' ') { total += word.parse::<i32>()?; }
    Ok(total)
}
macro_rules! largest {
    ($only:expr) => { $only };
    ($first:expr, $($rest:expr),+) => {{ let x = $first; let y = largest!($($rest),+); if x > y { x } else { y } }};
}
#[cfg(any(test, not(unix)))]
fn configured() -> u8 { 0 }
#[cfg(all(not(test), unix))]
fn configured() -> u8 { 1 }
fn main() {
    let mut all: Vec<Box<dyn Shape>> = vec![Box::new(Square(2.0)), Box::new(Point)];
    for shape in &mut all {
        shape.grow(1.0);
        let named: &dyn Named = &**shape;
        println!("{shape:?} {} {} {:>6.2}", shape.name(), named.name(), shape.area());
    }
    println!("{} {}", all.into_iter().map(|shape| shape.finish()).sum::<f64>(), Square(1.5).scaled(2u8));
    let mut v = Vector([1, 2, 3]) + Vector([10, 20, 30]);
    v += 1;
    v['y'] *= 2;
    println!("{:?} {} {:?}", -&v, v['z'], v.cmp(&Vector([14, 51, 0])));
    let mut stack = Stack { label: Some("s".into()), ..Default::default() };
    stack.push(4);
    stack[0] += 1;
    println!("{} {} {:#?}", stack.len(), stack == stack.clone(), stack);
    println!("{} {} {:?} {:?}", describe::<Point>(), describe::<Square>(), sum("1 2"), sum("1 x"));
    let x = 9;
    println!("{} {} {}", largest!(3, x, 4), configured(), include_str!("traits.rs").starts_with("// Generics"));
    let mut numbers = Stack::default().items.into_iter().chain(1..4);
    let dynamic: &mut dyn Iterator<Item = u8> = &mut numbers;
    println!("{:?}", dynamic.map(|n| n * 2).collect::<Vec<_>>());
}
