//! Types that flow backwards, through closures, deferred bounds and literal fallback.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;
use std::num::ParseIntError;

fn width<T>(_: T) -> usize {
    size_of::<T>()
}

fn literals() {
    let (small, wide, open, real) = (1, 2, 3, 4.0);
    let _: u8 = small;
    let total = wide + 5u64;
    println!("{} {} {} {} {total}", width(small), width(wide), width(open), width(real)); //~ prints: 1 8 4 8 7
    let mut sum = 0;
    for value in &[1u16, 2, 3] {
        sum += value;
    }
    let scaled = &7i64 * 2 + 1;
    let shifted = 1 << 3u8;
    println!("{} {} {}", width(sum), width(scaled), width(shifted)); //~ prints: 2 8 4
    let index = 1;
    println!("{} {}", vec![5, 6][index], width(index)); //~ prints: 6 8
    println!("{} {} {}", 97 as char, !0 as u8, 3_000_000_000 as u64); //~ prints: a 255 3000000000
    println!("{}", (if sum > 1 { 300 } else { scaled }) as u8); //~ prints: 44
    println!("{} {}", 3.max(4), Ord::min(2, small)); //~ prints: 4 1
}

fn later_uses() {
    let mut pending = VecDeque::new();
    let mut best = None;
    let mut groups = BTreeMap::new();
    pending.push_back(("ab", 2u8));
    pending.push_back(("cd", 9));
    while let Some((name, weight)) = pending.pop_front() {
        groups.entry(weight % 2).or_insert_with(Vec::new).push(name.len());
        best = match best {
            Some(known) if known >= weight => best,
            _ => Some(weight),
        };
    }
    println!("{best:?} {groups:?}"); //~ prints: Some(9) {0: [2], 1: [2]}
    let parsed = "12".parse().unwrap();
    let late;
    late = Default::default();
    let pair: (u16, bool) = (parsed, late);
    println!("{pair:?} {}", pair.0 == "12".parse().unwrap()); //~ prints: (12, false) true
    let [first, second] = std::array::from_fn(|index| index * 2);
    println!("{first} {second}"); //~ prints: 0 2
}

#[derive(Debug)]
enum Failure {
    Number,
    Empty,
}

impl From<ParseIntError> for Failure {
    fn from(_: ParseIntError) -> Self {
        Failure::Number
    }
}

fn sum_of(text: &str) -> Result<u32, Failure> {
    let numbers: Vec<u32> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    if numbers.is_empty() {
        Err(Failure::Empty)?;
    }
    Ok(numbers.iter().sum())
}

fn boxed_error(text: &str) -> Result<i8, Box<dyn std::error::Error>> {
    if text.is_empty() {
        return Err("empty".into());
    }
    Ok(text.parse::<i8>()? - 1)
}

fn apply<A, B>(function: impl Fn(A) -> B, argument: A) -> B {
    function(argument)
}

fn compose<A, B, C>(first: impl Fn(A) -> B, second: impl Fn(B) -> C) -> impl Fn(A) -> C {
    move |value| second(first(value))
}

fn words(text: &str) -> impl Iterator<Item = impl Display> {
    text.split(' ').filter(|word| !word.is_empty()).map(|word| word.len())
}

trait Check: Fn(&str) -> bool {}
impl<F: Fn(&str) -> bool> Check for F {}

fn passes(check: impl Check) -> bool {
    check("abc")
}

fn closures() {
    println!("{}", apply(|text| text.len(), "four")); //~ prints: 4
    println!("{}", compose(|n: u8| n.to_string(), |text| text.repeat(2))(7)); //~ prints: 77
    println!("{}", words("a  bcd").map(|word| word.to_string()).collect::<String>()); //~ prints: 13
    println!("{}", ["a b", "c"].into_iter().flat_map(words).map(|word| word.to_string().len()).sum::<usize>()); //~ prints: 3
    println!("{}", passes(|text| text.starts_with('a'))); //~ prints: true
    let add = |left, right| left + right;
    println!("{}", add(1u8, 2u8)); //~ prints: 3
    let table: Vec<(&str, Box<dyn Fn(i32) -> i32>)> = vec![("abs", Box::new(|n| n.abs())), ("neg", Box::new(|n| -n))];
    println!("{:?}", table.iter().map(|(_, function)| function(-3)).collect::<Vec<_>>()); //~ prints: [3, 3]
    let halve = |n: u32| -> Option<u32> { Some(n.checked_sub(1)? / 2) };
    println!("{:?}", (0..3).map(halve).collect::<Option<Vec<_>>>()); //~ prints: None
    let (even, odd): (Vec<_>, Vec<_>) = (1..=4).partition(|n| n % 2 == 0);
    let (left, right): (Vec<i32>, String) = even.into_iter().zip(odd).map(|(a, b)| (a * b, 'x')).unzip();
    println!("{left:?} {right}"); //~ prints: [2, 12] xx
}

/// Each adaptor's bounds mention the one before it several times over.
fn long_chain() -> u64 {
    let start = (1..4u64).map(|n| n + 1).map(|n| n + 1).filter(|n| *n > 0).map(|n| n + 1).map(|n| n + 1);
    let middle = start.map(|n| n + 1).filter_map(Some).map(|n| n + 1).map(|n| n + 1).flat_map(|n| [n]).map(|n| n + 1);
    let end = middle.map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1);
    end.map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).map(|n| n + 1).sum()
}

fn diverging(flag: bool) -> u8 {
    let found = 'search: {
        for n in 0.. {
            if n * n > 20 {
                break 'search n;
            }
        }
        return 0;
    };
    let pair = (found, if flag { 1 } else { panic!() });
    let size = loop {
        break match pair {
            (0, _) => continue,
            (n, m) => n + m,
        };
    };
    if flag {
        return size;
    } else {
        unreachable!();
    };
}

fn main() {
    literals();
    later_uses();
    closures();
    println!("{:?} {:?} {:?}", sum_of("1 2"), sum_of("x"), sum_of("")); //~ prints: Ok(3) Err(Number) Err(Empty)
    println!("{} {}", boxed_error("5").unwrap(), boxed_error("").unwrap_err()); //~ prints: 4 empty
    println!("{} {}", long_chain(), diverging(true)); //~ prints: 66 6
}
