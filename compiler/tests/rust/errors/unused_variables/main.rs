//~ flags: --check
//~ says: if that is intended, name it `_plain`
#[allow(unused)]
mod allowed_outside;

struct Point {
    x: i32,
    y: i32,
}

impl Point {
    fn method(&self, by: i32) {} //~ warning: `by` is never used
}

trait Shape {
    fn required(&self, scale: i32);
    fn provided(&self, scale: i32) {} //~ warning: `scale` is never used
}

#[allow(dead_code, unused_variables, reason = "a test")]
fn allowed(first: i32) {
    let second = 1;
    #[warn(unused_variables)]
    let third = 1; //~ warning: `third` is never used
}

fn allowed_inside(first: i32) {
    #![allow(warnings)]
    let second = 1;
}

fn one_allowed(
    #[expect(unused_variables)] first: i32,
    second: i32, //~ warning: `second` is never used
) {
}

fn main() {
    let plain = 1; //~ warning: the variable `plain` is never used
    let _marked = 1;
    let shadowed = 1; //~ warning: `shadowed` is never used
    let shadowed = 2;
    let (ignored, captured, printed) = (shadowed, 2, 3);
    let _ = ignored;
    let _closure = |argument: i32| captured; //~ warning: `argument` is never used
    println!("{printed}");
    let mut counter = 0; //~ warning: `counter` is assigned to, but never used
    counter += 1;
    let late; //~ warning: `late` is assigned to, but never used
    late = 1;
    let mut text = String::new();
    text += "an overloaded operator borrows it";
    let mut guard = String::new(); //~ warning: `guard` is assigned to, but never used
    guard = String::new();
    let Point { x, y } = Point { x: 1, y: 2 }; //~ warning: `y` is never used
    for index in 0..x {} //~ warning: `index` is never used
    match Ok::<i32, i32>(1) {
        Ok(guarded) if guarded > 1 => {}
        Ok(either) | Err(either) => {} //~ warning: `either` is never used
    }
    assert!(matches!(Some(1), Some(bound))); //~ warning: `bound` is never used
}
