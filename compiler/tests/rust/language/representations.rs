// Packed structs, tags beside fields, upcasts, structured constants as patterns and zero-sized destructors.
use std::rc::Rc;
#[repr(C, packed)]
struct Packed { first: u8, second: u32, third: u16 }
#[derive(Debug)]
#[repr(u8)]
enum Message { Short(u16) = 3, Named { code: u8 } = 7, Empty = 200 }
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum InNiche { Before, Holder(bool), After, Last }
trait Left { fn left(&self) -> u8; }
trait Right { fn right(&self) -> u8; }
trait Both: Left + Right { fn shared(self: Rc<Self>) -> u8; }
trait Top: Both {}
impl Left for u8 { fn left(&self) -> u8 { *self } }
impl Right for u8 { fn right(&self) -> u8 { *self + 1 } }
impl Both for u8 { fn shared(self: Rc<Self>) -> u8 { *self + 2 } }
impl Top for u8 {}
const ROW: (&str, [i32; 2]) = ("x", [1, 2]);
const NOTHING: &[Option<u8>] = &[];
struct Marker;
impl Drop for Marker {
    fn drop(&mut self) { print!("~") }
}
fn main() {
    let mut packed = Packed { first: 1, second: 2, third: 3 };
    packed.second += 5;
    let sum = || packed.first as u32 + packed.second + packed.third as u32;
    println!("{} {}", sum(), size_of::<Packed>()); //~ prints: 11 7
    let messages = [Message::Short(1), Message::Named { code: 2 }, Message::Empty];
    let tags = messages.map(|message| unsafe { *(&raw const message).cast::<u8>() });
    println!("{tags:?}"); //~ prints: [3, 7, 200]
    let mut variants = [InNiche::Last, InNiche::Holder(true), InNiche::After, InNiche::Before];
    variants.sort();
    println!("{variants:?} {}", size_of::<Option<InNiche>>()); //~ prints: [Before, Holder(true), After, Last] 1
    let both: Rc<dyn Both> = Rc::new(4u8) as Rc<dyn Top>;
    let right: &dyn Right = &*both;
    println!("{} {} {}", both.left(), right.right(), both.clone().shared()); //~ prints: 4 5 6
    println!("{:?}", [[1, 2], [1, 3]].map(|pair| matches!(("x", pair), ROW))); //~ prints: [true, false]
    println!("{:?}", [&[][..], &[None]].map(|items| matches!(items, NOTHING))); //~ prints: [true, false]
    let [first, _] = [Marker, Marker];
    drop((Box::new(first), vec![Marker, Marker]));
    println!(); //~ prints: ~~~~
}
