pub use self::{Shape::*, measure::*};

mod measure;

pub enum Shape {
    Square(u32),
}

fn sides() -> u32 {
    4
}
