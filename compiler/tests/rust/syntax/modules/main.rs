mod nested;
#[path = "shapes/saved_on_windows.rs"]
mod renamed;
mod shapes;

use nested::inner::deep::{self as abyss, Describe as _};
use shapes::*;

// An item hides a glob's.
fn area() -> u32 {
    1
}

fn main() {
    println!("{} {} {}", area(), shapes::area(), perimeter(Square(2))); //~ prints: 1 2 8
    println!("{} {}", abyss::depth(), 5u8.describe()); //~ prints: 4 byte
    println!("{:?} {}", renamed::TEXT, renamed::FILE); //~ prints: "two\nlines" shapes/saved_on_windows.rs
    println!("{} {}", include_str!("shapes/mod.rs").len(), include_bytes!("shapes/mod.rs")[0]); //~ prints: 118 112
    println!("{}", include!("shapes/expression.in")); //~ prints: included
}
