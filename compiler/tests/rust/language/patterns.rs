// Every kind of pattern, with guards, bindings and alternatives.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Colour {
    Red,
    Green,
    Blue,
}
#[derive(Debug)]
enum Shape {
    Dot,
    Circle(u32),
    Rectangle { width: u32, height: u32 },
    Tinted(Colour, Box<Shape>),
}
#[derive(PartialEq, Eq, Clone, Copy)]
struct Code(u8, i16);
const SPECIAL: Code = Code(1, -1);
const NAME: &str = "name";
const FAVOURITE: Option<Colour> = Some(Colour::Green);

fn shape(shape: &Shape) -> String {
    match shape {
        Shape::Dot | Shape::Circle(0) => "dot".to_string(),
        Shape::Circle(radius @ 1..=9) => format!("small {radius}"),
        Shape::Rectangle { width, height } if width == height => format!("square {width}"),
        Shape::Circle(size) | Shape::Rectangle { width: 0, height: size } | Shape::Rectangle { width: size, .. } => {
            format!("size {size}")
        }
        Shape::Tinted(colour @ (Colour::Red | Colour::Blue), inner) => format!("{colour:?} {inner:?}"),
        whole @ Shape::Tinted(..) => format!("{whole:?}"),
    }
}
fn number(n: i64) -> u8 {
    match n {
        i64::MIN..-100 => 0,
        -1 | 1 => 1,
        x if x % 7 == 0 => 2,
        2..5 | 9 => 3,
        3 | 6 => 4,
        5_000_000_000.. => 5,
        _ => 6,
    }
}
fn slice(items: &[i32]) -> String {
    match items {
        [] => "empty".into(),
        [only] => format!("only {only}"),
        [0, .., 0] => "zeros".into(),
        [a, b] => format!("two {}", a + b),
        [first, middle @ .., 9] => format!("{first} {middle:?}"),
        [_, rest @ ..] => slice(rest),
    }
}
fn text(text: &str) -> u8 {
    match (text, text.as_bytes()) {
        ("", _) => 0,
        (NAME | "other", _) => 1,
        (_, b"bytes") => 2,
        (_, [b'a'..=b'f' | b'0'..=b'9', ..]) => 3,
        _ => 4,
    }
}
fn pair(a: Option<Colour>, b: Result<bool, char>) -> u8 {
    match (a, b) {
        (FAVOURITE, Ok(true)) => 0,
        (_, Err('a'..='z' | 'é')) => 1,
        (None, _) | (_, Ok(false)) => 2,
        (Some(Colour::Red), Ok(_)) => 3,
        (Some(_), _) => 4,
    }
}
fn main() {
    let rectangle = |width, height| Shape::Rectangle { width, height };
    let tinted = |colour| Shape::Tinted(colour, Box::new(Shape::Dot));
    for item in [Shape::Circle(0), Shape::Circle(4), Shape::Circle(40), rectangle(2, 2), rectangle(0, 3), rectangle(5, 3)] {
        print!("{}, ", shape(&item));
    }
    println!("{}, {}", shape(&tinted(Colour::Blue)), shape(&tinted(Colour::Green)));
    println!("{:?}", [-101, -100, -1, 14, 3, 6, 9, 5, 5_000_000_001].map(number));
    println!("{:?}", [&[][..], &[1], &[0, 0], &[3, 4], &[1, 2, 3, 9], &[5, 6, 7, 8]].map(slice));
    println!("{:?}", ["", "name", "other", "bytes", "byte", "nam"].map(text));
    for a in [None, Some(Colour::Red), Some(Colour::Green), Some(Colour::Blue)] {
        print!("{:?}", [Ok(true), Ok(false), Err('é'), Err('Z')].map(|b| pair(a, b)));
    }
    println!();
    println!("{:?}", [Code(1, -1), Code(1, 1)].map(|code| matches!(code, SPECIAL)));
    println!("{:?}", [0.0, -0.0, 1.5, f64::NAN].map(|x| match x { 0.0 => 0, 1.0..2.0 => 1, _ => 2 }));
    println!("{:?}", [0u128, 1 << 64, u128::MAX].map(|x| match x { 0 => 0, 1..=0x1_0000_0000_0000_0000 => 1, _ => 2 }));
    let mut tried = Vec::new();
    match (1, 2) {
        (x, _) | (_, x) if { tried.push(x); x == 2 } => println!("{x} {tried:?}"),
        _ => println!("no"),
    }
    let mut nested = (Some([1, 2, 3]), &mut 5);
    if let (Some([first, .., last]), count) = &mut nested {
        std::mem::swap(first, last);
        **count += 1;
    }
    let (Ok(value) | Err(value)) = if *nested.1 > 5 { Ok(1) } else { Err(2) };
    let &(mut copy, ref borrowed) = &(value, nested.0);
    copy += 1;
    let found = 'search: {
        'rows: for row in 0.. {
            for column in 0..row {
                if row == 3 { continue 'rows; }
                if row * column > 5 { break 'search (row, column); }
            }
        }
        (0, 0)
    };
    println!("{copy} {borrowed:?} {found:?} {}", loop { break 4; });
}
