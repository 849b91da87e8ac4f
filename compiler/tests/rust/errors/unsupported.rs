// What pinion leaves out of Rust is refused where it stands.
extern crate serde; //~ error: an external crate is not supported
use regex::Regex; //~ error: an external crate is not supported

#[derive(Serialize)] //~ error: the derive macro `Serialize` is not supported
struct Settings;

#[instrument] //~ error: the attribute `instrument` is not supported
fn traced() {}

async fn fetch() {} //~ error: `async` is not supported

trait Lending {
    type Item<'a>; //~ error: a generic associated type is not supported
    type Fallback = u8; //~ error: a default for an associated type is not supported
    fn items(&self) -> impl Iterator<Item = u8>; //~ error: of a trait's function is not supported
}

struct Longer<const N: usize>([u8; N + 1]); //~ error: arithmetic in const generics is not supported

#[cfg(any())]
async fn left_out_by_cfg() {}

fn main() {
    let future = async { 1 }; //~ error: `async` is not supported
    future.await; //~ error: `await` is not supported
    let _ = env!("HOME"); //~ error: the macro `env!` is not supported
    let _ = std::panic::catch_unwind(|| 1); //~ error: unwinding is not supported
}
