// The two modules import each other's names.
use super::*;

pub fn area() -> u32 {
    2
}

pub fn perimeter(Square(side): Shape) -> u32 {
    side * sides()
}
