use std::num::Saturating;

macro_rules! documentation {
    ($(#[doc = $line:literal])* $name:ident) => {
        concat!(stringify!($name), ":", $($line, "|"),*)
    };
}

thread_local! {
    /// A macro of the library takes documentation too.
    static LEVEL: u8 = 3;
}

fn main() {
    let mut list = vec![1u64, 2, 3];
    println!("{:?}", list.iter().map(|x| x + 1).skip(1)); //~ prints: Skip { iter: Map { iter: Iter([1, 2, 3]) }, n: 1 }
    println!("{:?}", (0..2).rev().enumerate()); //~ prints: Enumerate { iter: Rev { iter: 0..2 }, count: 0 }
    let mut letters = "ab".chars().peekable();
    letters.peek();
    println!("{letters:?}"); //~ prints: Peekable { iter: Chars(['b']), peeked: Some(Some('a')) }
    println!("{:?} {:?}", list.clone().into_iter(), [7].into_iter()); //~ prints: IntoIter([1, 2, 3]) IntoIter([7])

    let mut small = Saturating(250u8) + Saturating(10);
    small -= 5;
    small *= Saturating(2);
    println!("{small} {:?}", Saturating(i8::MIN) / Saturating(-1)); //~ prints: 255 127

    let refusals = [usize::MAX, 1 << 59].map(|extra| list.try_reserve(extra).is_err());
    println!("{refusals:?} {:?}", list.try_reserve(100)); //~ prints: [true, true] Ok(())
    println!("{list:?} {}", list.capacity() >= 103); //~ prints: [1, 2, 3] true
    println!("{:?} {}", String::new().try_reserve(9), LEVEL.with(|level| *level)); //~ prints: Ok(()) 3

    let text = documentation! {
        /// Says "hi"\n
        // not this
        //// nor this
        /** or so */
        greet
    };
    println!("{text}"); //~ prints: greet: Says "hi"\n| or so |
}
