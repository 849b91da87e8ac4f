//! Implicit conversions, method lookup through pointers, and overloaded places.

use std::cell::RefCell;
use std::fmt::Debug;
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::rc::Rc;
use std::sync::Arc;

trait Named {
    fn name(&self) -> String;
}

trait Shape: Named {
    fn grow(&mut self) -> u32;
    fn into_side(self: Box<Self>) -> u32;
    fn shared(self: Rc<Self>) -> usize {
        Rc::strong_count(&self)
    }
}

impl dyn Shape {
    fn shout(&self) -> String {
        self.name().to_uppercase()
    }
}

struct Square(u32);

impl Named for Square {
    fn name(&self) -> String {
        format!("square {}", self.0)
    }
}

impl Shape for Square {
    fn grow(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
    fn into_side(self: Box<Self>) -> u32 {
        self.0
    }
}

fn unsizing() {
    let mut boxed: Box<dyn Shape> = Box::new(Square(1));
    boxed.grow();
    let named: &dyn Named = &*boxed;
    println!("{} {}", named.name(), boxed.shout()); //~ prints: square 2 SQUARE 2
    let cell: Rc<RefCell<dyn Shape>> = Rc::new(RefCell::new(Square(5)));
    println!("{} {}", cell.borrow_mut().grow(), boxed.into_side()); //~ prints: 6 2
    println!("{}", (Rc::new(Square(0)) as Rc<dyn Shape>).shared()); //~ prints: 1
    let numbers: Arc<[u8]> = Arc::new([1, 2, 3]);
    let mixed: [&dyn Debug; 3] = [&1, &"two", &numbers];
    let optional: Option<Box<dyn Debug>> = Some(Box::new(4.5));
    println!("{mixed:?} {optional:?}"); //~ prints: [1, "two", [1, 2, 3]] Some(4.5)
    let rows: &[(&str, &[u8])] = &[("none", &[]), ("two", &[1, 2]), ("text", b"a")];
    println!("{rows:?}"); //~ prints: [("none", []), ("two", [1, 2]), ("text", [97])]
}

fn double(n: i32) -> i32 {
    n * 2
}

fn common_types(choice: u8) {
    let functions = [double, i32::abs, |n| n + 1];
    println!("{:?}", functions.map(|function| function(-4))); //~ prints: [-8, 4, -3]
    let wrap: fn(u8) -> Option<u8> = Some;
    let same = [Some(wrap), None].contains(&Some(wrap)) && format!("{wrap:?}").starts_with("0x");
    println!("{same}"); //~ prints: true
    let owned = String::from("owned");
    let text = match choice {
        0 => "literal",
        1 => &owned,
        _ => panic!(),
    };
    let mut place = 7;
    let either = if choice == 0 { &mut place } else { &8 };
    println!("{:?} {text} {either}", wrap(choice)); //~ prints: Some(1) owned 8
    let pointer: *const i32 = &mut place;
    let first = &[3u16, 4] as *const u16;
    println!("{}", pointer == &raw const place && !first.is_null()); //~ prints: true
}

/// Counts which way it was reached.
struct Logged<T>(T, RefCell<String>);

impl<T> Deref for Logged<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.1.borrow_mut().push('r');
        &self.0
    }
}

impl<T> DerefMut for Logged<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.1.borrow_mut().push('w');
        &mut self.0
    }
}

struct Grid([Vec<u8>; 2]);

impl Index<(usize, usize)> for Grid {
    type Output = u8;
    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.0[row][column]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut u8 {
        &mut self.0[row][column]
    }
}

fn clear(bytes: &mut [u8]) -> usize {
    bytes[..1].fill(0);
    bytes.len()
}

fn places() {
    let mut grid = Logged(Grid([vec![1], vec![2]]), RefCell::default());
    grid[(0, 0)] += grid[(1, 0)];
    (*grid).0[1].push(9);
    let Grid([_, ref mut second]) = *grid;
    clear(second);
    println!("{} {:?}", clear(second), (*grid).0); //~ prints: 2 [[3], [0, 9]]
    let mut bytes = Logged(Box::new([5, 6]), RefCell::default());
    bytes.reverse();
    bytes[1..][0] = bytes.len() as u8;
    println!("{} {} {:?}", grid.1.borrow(), bytes.1.borrow(), bytes.0 as Box<[u8]>); //~ prints: rwwwr wrw [6, 2]
}

struct Probe;

trait ByValue {
    fn which(self) -> &'static str;
}

impl ByValue for Probe {
    fn which(self) -> &'static str {
        "trait"
    }
}

impl Probe {
    fn which(&self) -> &'static str {
        "inherent"
    }
}

fn calls(mut step: impl FnMut() -> u8, nested: &mut &mut dyn FnMut(u8) -> u8, last: Box<dyn FnOnce(u8) -> String>) -> String {
    last(nested(step()))
}

fn main() {
    unsizing();
    common_types(1);
    places();
    println!("{} {}", Probe.which(), (&&Probe).which()); //~ prints: trait inherent
    let tail = String::from("!");
    let mut nested: &mut dyn FnMut(u8) -> u8 = &mut |n| n.pow(2) - 1;
    println!("{}", calls(|| 2, &mut nested, Box::new(move |n| n.to_string() + &tail))); //~ prints: 3!
    let iterator: &mut dyn Iterator<Item = u8> = &mut (1..6);
    println!("{:?} {}", iterator.next(), iterator.map(u32::from).sum::<u32>()); //~ prints: Some(1) 14
}
