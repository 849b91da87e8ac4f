use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Level {
    High = 9,
    #[default]
    Low = -1,
}

#[derive(Clone, Debug, PartialEq, PartialOrd)]
enum Value<'a, T: Copy = f64>
where
    T: Default,
{
    Nothing,
    Number(T, Level),
    Text { text: &'a str },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Record {
    name: String,
    level: Level,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Unit;

#[derive(Clone, Debug)]
struct Head<I: Iterator, const N: usize>([Option<I::Item>; N]);

#[derive(Clone, Debug, PartialEq, Hash)]
enum Void {}

struct Sum(u64);

impl Hasher for Sum {
    fn finish(&self) -> u64 {
        self.0
    }
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.iter().map(|&byte| u64::from(byte)).sum::<u64>();
    }
}

fn main() {
    println!("{:?} {:?}", Level::default(), Level::High.cmp(&Level::Low)); //~ prints: Low Greater
    let values = [Value::Nothing, Value::Number(f64::NAN, Level::Low), Value::Text { text: "a" }];
    println!("{:?}", values.clone()); //~ prints: [Nothing, Number(NaN, Low), Text { text: "a" }]
    println!("{:?}", values.clone().map(|value| value == value.clone())); //~ prints: [true, false, true]
    println!("{:?}", values.clone().map(|value| value.partial_cmp(&values[1]))); //~ prints: [Some(Less), None, Some(Greater)]
    let record = Record { level: Level::High, ..Record::default() };
    println!("{record:?} {}", record > Record::default()); //~ prints: Record { name: "", level: High } true
    println!("{Unit:?} {:?}", Unit.cmp(&Unit)); //~ prints: Unit Equal
    println!("{:?}", Head::<std::ops::Range<u8>, 1>([Some(1)]).clone()); //~ prints: Head([Some(1)])
    let mut sum = Sum(0);
    (record.level, Unit).hash(&mut sum);
    println!("{}", sum.finish()); //~ prints: 9
}
