// `#[track_caller]` passes the caller's place down.
use std::panic::Location;
#[track_caller]
fn line() -> u32 {
    Location::caller().line()
}
#[track_caller]
fn nested() -> u32 {
    line()
}
trait Place {
    fn line(&self) -> u32;
}
impl Place for u8 {
    #[track_caller]
    fn line(&self) -> u32 {
        line()
    }
}
fn main() {
    println!("{} {} {}", line(), nested(), 1u8.line()); //~ prints: 21 21 21
    let pointer: fn() -> u32 = nested;
    println!("{}", pointer()); //~ prints: 8
}
