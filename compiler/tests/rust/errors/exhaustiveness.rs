enum Shape {
    Dot,
    Line(bool),
    Box { wide: bool, tall: Option<u8> },
}

fn variants(shape: &Shape) {
    match shape { //~ error: `Line(false)` is not covered
        Shape::Dot | Shape::Line(true) | Shape::Box { .. } => {}
    }
    match *shape { //~ error: `Box { wide: false, tall: Some(0), .. }` is not covered
        Shape::Box { wide: true, .. } | Shape::Box { tall: None | Some(1..), .. } => {}
        Shape::Dot | Shape::Line(_) => {}
    }
    match shape {} //~ error: `_` is not covered
}

fn numbers(small: i8, letter: char, text: &str) {
    match small { //~ error: `-1` is not covered
        i8::MIN..-1 | 0..=i8::MAX => {}
    }
    match letter { //~ error: `'b'` is not covered
        '\0'..='a' | 'c'.. => {}
    }
    match text { //~ error: `_` is not covered
        "" => {}
    }
    match small { //~ error: not exhaustive
        n if n < 0 => {}
        0.. => {}
    }
    if let 5..=1 = small {} //~ error: this range pattern is empty
}

fn slices(slice: &[bool], array: [bool; 3]) {
    match slice { //~ error: `[false, true, ..]` is not covered
        [] | [_] | [true, ..] | [_, false, ..] => {}
    }
    match array { //~ error: is not covered
        [true, ..] | [.., true] => {}
    }
}

fn parameter((1, _): (u8, u8)) {} //~ error: this pattern is refutable: `(0, _)`

fn main() {
    let Some(_) = Some(1); //~ error: this pattern is refutable: `None`
    for Some(_) in [Some(1)] {} //~ error: `None` is not covered
}
