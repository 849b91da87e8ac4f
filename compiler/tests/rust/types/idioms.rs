//! Everyday shapes of generic code, each of which leans on a different corner of inference.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::Mutex;

type Parsed<'a, T> = Option<(T, &'a str)>;

trait Parser<T>: Sized {
    fn run<'a>(&self, input: &'a str) -> Parsed<'a, T>;

    fn map<U, F: Fn(T) -> U>(self, change: F) -> Mapped<Self, F, T> {
        Mapped { inner: self, change, input: std::marker::PhantomData }
    }
}

impl<T, F: for<'a> Fn(&'a str) -> Parsed<'a, T>> Parser<T> for F {
    fn run<'a>(&self, input: &'a str) -> Parsed<'a, T> {
        self(input)
    }
}

struct Mapped<P, F, T> {
    inner: P,
    change: F,
    input: std::marker::PhantomData<T>,
}

impl<T, U, P: Parser<T>, F: Fn(T) -> U> Parser<U> for Mapped<P, F, T> {
    fn run<'a>(&self, input: &'a str) -> Parsed<'a, U> {
        self.inner.run(input).map(|(value, rest)| ((self.change)(value), rest))
    }
}

fn number<T: FromStr>(input: &str) -> Parsed<'_, T> {
    let end = input.find(|c: char| !c.is_ascii_digit()).unwrap_or(input.len());
    Some((input[..end].parse().ok()?, &input[end..]))
}

fn many<T>(item: impl Parser<T>) -> impl for<'a> Fn(&'a str) -> Parsed<'a, Vec<T>> {
    move |mut input| {
        let mut items = vec![];
        while let Some((value, rest)) = item.run(input) {
            items.push(value);
            input = rest.trim_start_matches(',');
        }
        Some((items, input))
    }
}

#[derive(Debug, Default, Clone, PartialEq)]
enum Tree<T> {
    #[default]
    Leaf,
    Node(Box<Self>, T, Box<Self>),
}

impl<T: Ord> Tree<T> {
    fn insert(&mut self, value: T) {
        let mut at = self;
        while let Self::Node(left, here, right) = at {
            at = if value < *here { left } else { right };
        }
        *at = Self::Node(Box::default(), value, Default::default());
    }

    fn walk(&self) -> Box<dyn Iterator<Item = &T> + '_> {
        match self {
            Self::Leaf => Box::new(std::iter::empty()),
            Self::Node(left, value, right) => Box::new(left.walk().chain([value]).chain(right.walk())),
        }
    }
}

impl<T: Ord> FromIterator<T> for Tree<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values.into_iter().fold(Tree::Leaf, |mut tree, value| {
            tree.insert(value);
            tree
        })
    }
}

struct Separated<I>(I);

impl<I> Display for Separated<I>
where
    I: Iterator + Clone,
    <I as Iterator>::Item: Display,
{
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.clone().enumerate().try_for_each(|(index, item)| write!(out, "{}{item}", if index > 0 { "," } else { "" }))
    }
}

trait Runs: Iterator + Sized {
    fn runs<K: PartialEq>(self, mut key: impl FnMut(&Self::Item) -> K) -> Vec<Vec<Self::Item>> {
        let mut runs: Vec<Vec<_>> = Vec::new();
        for item in self {
            match runs.last_mut() {
                Some(run) if key(&run[0]) == key(&item) => run.push(item),
                _ => runs.push(vec![item]),
            }
        }
        runs
    }
}

impl<I: Iterator> Runs for I {}

fn escaped<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.contains('<') { text.replace('<', "&lt;").into() } else { text }
}

fn distances(edges: &[(usize, usize, u32)]) -> BTreeMap<usize, u32> {
    let mut best = BTreeMap::from([(0, 0)]);
    let mut queue: BinaryHeap<_> = [(Reverse(0), 0)].into();
    while let Some((Reverse(cost), node)) = queue.pop() {
        for &(_, to, weight) in edges.iter().filter(|&&(from, ..)| from == node) {
            if best.get(&to).is_none_or(|&known| cost + weight < known) {
                best.insert(to, cost + weight);
                queue.push((Reverse(best[&to]), to));
            }
        }
    }
    best
}

struct Command {
    name: &'static str,
    run: fn(&mut Vec<i64>) -> Option<()>,
}

static COMMANDS: &[Command] = &[
    Command { name: "dup", run: |stack| Some(stack.push(*stack.last()?)) },
    Command { name: "neg", run: |stack| stack.last_mut().map(|top| *top = -*top) },
];

fn main() {
    println!("{:?}", many(number.map(|n: u8| n * 2)).run("1,2;")); //~ prints: Some(([2, 4], ";"))
    let tree: Tree<_> = "tree".chars().collect();
    println!("{}", String::from_iter(tree.walk())); //~ prints: eert
    println!("{}", Separated([3, 1, 2].iter().copied().collect::<BTreeSet<i8>>().iter().rev())); //~ prints: 3,2,1
    println!("{:?}", ["a", "b", "cc"].into_iter().runs(|text| text.len())); //~ prints: [["a", "b"], ["cc"]]
    println!("{} {}", escaped("<"), escaped(String::from("x"))); //~ prints: &lt; x
    println!("{:?}", distances(&[(0, 1, 5), (0, 2, 1), (2, 1, 1)])); //~ prints: {0: 0, 1: 2, 2: 1}

    let mut stack = vec![4];
    let names: Vec<_> = COMMANDS.iter().filter_map(|Command { name, run }| run(&mut stack).map(|()| *name)).collect();
    println!("{} {stack:?}", names.join("+")); //~ prints: dup+neg [4, -4]

    let log = Mutex::new(String::new());
    let lengths = std::thread::scope(|scope| {
        let workers: Vec<_> = names.iter().map(|name| scope.spawn(|| name.len())).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect::<Box<[_]>>()
    });
    write!(log.lock().unwrap(), "{lengths:?}").unwrap();
    *log.lock().unwrap() += &names[0][1..];
    println!("{}", log.into_inner().unwrap()); //~ prints: [3, 3]up

    let bytes = [1, 0, 0, 0, 2];
    let word = u32::from_le_bytes(bytes[..4].try_into().unwrap());
    let mean = bytes.iter().map(|&byte| f64::from(byte)).sum::<f64>() / bytes.len() as f64;
    let widest = [0.5, -2.0].into_iter().map(f32::abs).fold(f32::MIN, f32::max);
    println!("{word} {mean} {widest} {}", usize::try_from(-1).is_err()); //~ prints: 1 0.6 2 true
    let (mut low, mut high) = (1, 2);
    (low, high) = (high, low + high);
    println!("{} {}", (low, "a") < (high, "a"), &bytes[3..] == [0, 2] && names == ["dup", "neg"]); //~ prints: true true
}
