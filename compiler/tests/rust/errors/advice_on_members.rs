struct Point {
    width: u32,
    height: u32,
}

enum Shape {
    Circle,
}

fn members(point: &Point, list: Vec<u32>) {
    let _ = point.widht; //~ error: has no field `widht` //~ says: Help: did you mean `width`?
    let Point { hieght, .. } = point; //~ error: has no field `hieght` //~ says: Help: did you mean `height`?
    list.is_emtpy(); //~ error: missing from builtin/std //~ says: Help: did you mean `is_empty`?
    list.iter().enumerat(); //~ error: no method named //~ says: Help: did you mean `enumerate`?
    Some(1).unheard_of(); //~ error: missing from builtin/std //~ says: builtin/std/option.rs(
    let _ = Shape::Circel; //~ error: `Circel` //~ says: Help: did you mean `Circle`?
}

fn main() {}
