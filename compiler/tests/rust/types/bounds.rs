//! Trait selection: associated types and their bounds, blanket impls, defaults and const generics.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::ops::{Add, Mul, Neg};

trait Graph {
    type Node: Copy + Debug + Into<usize>;
    type Edges: Iterator<Item = Self::Node>;
    const NAME: &'static str = "graph";
    fn edges(&self, from: Self::Node) -> Self::Edges;
}

trait Rooted: Graph<Node: Default> {
    fn reach(&self) -> Vec<usize> {
        self.edges(Self::Node::default()).map(Into::into).collect()
    }
}

impl<G: Graph<Node: Default> + ?Sized> Rooted for G {}

struct Fan(u8);

impl Graph for Fan {
    type Node = u8;
    type Edges = std::ops::Range<Self::Node>;
    fn edges(&self, from: u8) -> Self::Edges {
        from + 1..self.0
    }
}

fn describe<G: Graph>(graph: &G, node: G::Node) -> String
where
    G::Edges: DoubleEndedIterator,
{
    format!("{} {:?}", G::NAME, graph.edges(node).next_back())
}

fn join<I>(items: I) -> String
where
    I: IntoIterator,
    I::Item: IntoIterator<Item: Display>,
{
    items.into_iter().flatten().map(|item| item.to_string()).collect::<Vec<_>>().join("-")
}

fn dot<T>(left: &[T], right: &[T]) -> T
where
    T: Default + Add<Output = T>,
    for<'a> &'a T: Mul<&'a T, Output = T>,
{
    left.iter().zip(right).fold(T::default(), |sum, (a, b)| sum + a * b)
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Vector<T = f32, const N: usize = 2>([T; N]);

impl<T: Copy + Add<Output = T>, const N: usize> Add for Vector<T, N> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Mul<Vector> for f32 {
    type Output = Vector;
    fn mul(self, vector: Vector) -> Vector {
        Vector(vector.0.map(|part| part * self))
    }
}

impl Neg for Vector {
    type Output = Vector;
    fn neg(self) -> Vector {
        -1.0 * self
    }
}

#[derive(Debug)]
struct Metres {
    value: u8,
}

impl std::ops::Sub<u8> for Metres {
    type Output = Self;
    fn sub(self, less: u8) -> Self::Output {
        let Self::Output { value } = self;
        Self::Output { value: value.sub(less) } // The trait being implemented needs no import.
    }
}

trait Convert<T> {
    fn convert(&self) -> T;
}

impl Convert<u8> for Fan {
    fn convert(&self) -> u8 {
        self.0
    }
}

impl Convert<String> for Fan {
    fn convert(&self) -> String {
        "fan".into()
    }
}

fn both<T: Convert<u8> + Convert<String>>(value: T) -> (u8, String) {
    (value.convert(), Convert::<String>::convert(&value))
}

trait Number {
    const VALUE: u32;
    type Double: Number;
}

struct Zero;
struct Next<N>(PhantomData<N>);

impl Number for Zero {
    const VALUE: u32 = 0;
    type Double = Zero;
}

impl<N: Number> Number for Next<N> {
    const VALUE: u32 = N::VALUE + 1;
    type Double = Next<Next<N::Double>>;
}

trait Size {
    fn size(&self) -> &'static str;
}

impl<T> Size for T {
    fn size(&self) -> &'static str {
        "sized"
    }
}

impl Size for str {
    fn size(&self) -> &'static str {
        "str"
    }
}

#[derive(Clone, Copy)]
enum Slot {
    First = 1 << 1,
    Last,
}

impl Slot {
    const COUNT: usize = Slot::Last as usize + 1;
}

const NAMES: &[&str] = &["a", "b"];
type Pair<T> = (T, T);
type Maybe = Option<Pair<u8>>;

fn flag<const ON: bool, const OFFSET: i8>() -> i8 {
    if ON { OFFSET } else { 0 }
}

fn forward<const N: usize>(bytes: [u8; N]) -> Vector<u8, { N }> {
    Vector::<_, N>(bytes)
}

fn main() {
    println!("{:?} {}", Fan(4).reach(), describe(&Fan(9), 2)); //~ prints: [1, 2, 3] graph Some(8)
    println!("{} {}", join([vec![1, 2], vec![3]]), dot(&[1, 2], &[3, 4])); //~ prints: 1-2-3 11
    let unit: Vector = Vector([1.0, 2.0]);
    println!("{:?} {:?}", 3.0 * unit + -unit, forward([1]) + forward([2])); //~ prints: Vector([2.0, 4.0]) Vector([3])
    println!("{:?} {}", both(Fan(3)), <Next<Next<Zero>> as Number>::Double::VALUE); //~ prints: (3, "fan") 4
    println!("{} {}", "text".size(), 1.size()); //~ prints: str sized
    println!("{:?}", Metres { value: 5 } - 2); //~ prints: Metres { value: 3 }
    let lengths = ([0u8; Slot::COUNT * 2], [Slot::First; NAMES.len()], [const { Vec::<u8>::new() }; size_of::<u32>()]);
    println!("{} {} {}", lengths.0.len(), lengths.1.len(), lengths.2.len()); //~ prints: 8 2 4
    let Maybe::Some((left, _)) = Maybe::Some((1, 2)) else { return };
    println!("{left} {} {}", flag::<true, -3>(), flag::<{ 1 > 2 }, 4>()); //~ prints: 1 -3 0
}
