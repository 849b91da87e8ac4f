struct Point {
    x: i32,
    y: f64,
}

enum Shape {
    Empty,
    Circle(u8),
    Segment { from: Point, length: u64 },
}

static LIMIT: u32 = 99;

fn measure(point: &Point, name: &str, shapes: [Shape; 3]) -> i32 {
    let pair = (true, 'z');
    let numbers = [1u16, 2, 3];
    let part = &numbers[1..];
    let (some, none) = (Some(point), None::<u8>);
    let boxed = Box::new(point.x);
    let count = 1;
    let count = count + *boxed;
    let add = |step: i32| {
        step + count
    };
    let total = add(2);
    total + LIMIT as i32
}

fn main() {
    let point = Point { x: 4, y: 0.5 };
    let segment = Shape::Segment { from: Point { x: 1, y: 2.0 }, length: 7 };
    println!("{}", measure(&point, "text", [Shape::Empty, Shape::Circle(3), segment]));
}
