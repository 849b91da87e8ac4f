// When values are dropped: scopes, moves, partial moves, assignment and early exits.
struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        print!("{} ", self.0);
    }
}
struct Pair {
    first: Noisy,
    second: Noisy,
}
struct Outer(Noisy, Option<Box<Outer>>);
impl Drop for Outer {
    fn drop(&mut self) {
        print!("outer({}) ", self.0.0);
    }
}
enum Either {
    One(Noisy),
    Two(Noisy, Noisy),
    Neither,
}

fn consume<T>(_value: T) {}
fn parameters(_a: Noisy, _: Noisy, (_c, _): (Noisy, Noisy)) {
    let _local = Noisy("local");
}
fn conditional(take: bool) {
    let (a, b) = (Noisy("a"), Noisy("b"));
    let late;
    if take {
        consume(a);
        late = Noisy("late");
        print!("{} ", late.0.len());
    } else {
        consume(b);
    }
    print!("end ");
}
fn early(at: u32) -> Option<Noisy> {
    let a = Noisy("a");
    if at == 0 {
        return None;
    }
    let b = Noisy("b");
    if at == 1 {
        return Some(a);
    }
    let pair = (Noisy("c"), (at != 2).then(|| Noisy("d"))?, b);
    Some(pair.1)
}
fn looping() {
    let mut held = Noisy("h0");
    for (round, name) in ["r0", "r1", "r2", "r3"].into_iter().enumerate() {
        let current = Noisy(name);
        match round {
            0 => continue,
            1 => held = current,
            2 => {
                consume(held);
                print!("refill ");
                held = Noisy("h1");
            }
            _ => break,
        }
        print!("next ");
    }
    let mut once = Some(Noisy("once"));
    let kept = Noisy("kept");
    loop {
        match once {
            Some(inner) => {
                once = None;
                print!("got {} ", inner.0);
            }
            None => {
                consume(kept);
                break;
            }
        }
    }
    print!("done {} ", held.0);
}
fn partial(choice: Either, take: bool) {
    match choice {
        Either::One(a) if take => consume(a),
        Either::Two(_, b) if take => consume(b),
        Either::Two(ref a, _) => print!("saw {} ", a.0),
        _ => {}
    }
    print!("end ");
}
fn boxes(take: bool) {
    let mut pair = Box::new(Pair { first: Noisy("first"), second: Noisy("second") });
    if take {
        consume(pair.second);
    }
    pair.first = Noisy("new");
    let mut whole = Box::new(Noisy("whole"));
    let out = *whole;
    if take {
        *whole = Noisy("refilled");
    }
    print!("{} ", out.0.len());
}
fn updates() {
    let base = Pair { first: Noisy("1"), second: Noisy("2") };
    let _next = Pair { second: Noisy("3"), ..base };
    let [_, middle, rest @ ..] = [Noisy("x"), Noisy("y"), Noisy("z"), Noisy("w")];
    consume(middle);
    print!("{} ", rest.len());
    let (mut a, mut b) = (Noisy("a"), Noisy("b"));
    (a, b) = (b, a);
    print!("{}{} ", a.0, b.0);
}
fn main() {
    let cases: [fn(); 16] = [
        || parameters(Noisy("a"), Noisy("b"), (Noisy("c"), Noisy("d"))),
        || conditional(true),
        || conditional(false),
        || (0..4).for_each(|at| print!("[{}] ", early(at).is_some())),
        looping,
        || partial(Either::One(Noisy("one")), true),
        || partial(Either::Two(Noisy("left"), Noisy("right")), true),
        || partial(Either::Two(Noisy("left"), Noisy("right")), false),
        || partial(Either::Neither, true),
        || boxes(true),
        || boxes(false),
        updates,
        || consume(Outer(Noisy("a"), Some(Box::new(Outer(Noisy("b"), None))))),
        || consume((vec![Noisy("v0"), Noisy("v1")], Box::new([Noisy("s0"), Noisy("s1")]) as Box<[Noisy]>)),
        || consume((std::mem::ManuallyDrop::new(Noisy("never")), std::mem::forget(Noisy("nor")))),
        || {
            let kept = Noisy("kept");
            let _ = kept;
            let _ = Noisy("now");
            let _shadowed = Noisy("shadowed");
            let _shadowed = Noisy("shadowing");
            print!("end ");
        },
    ];
    for case in cases {
        case();
        println!("|");
    }
}
