struct Wrapper<T: Copy>(T);
struct Loose<T>(Wrapper<T>); //~ error: `T` does not implement `Copy`
struct Unused<T>; //~ error: no field uses `T`
struct Sliced(Vec<str>); //~ error: the size of `str` is not known
struct Scale<const FACTOR: f32>; //~ error: a const parameter is an integer
union Owning {
    text: String, //~ error: must be `Copy` or in a `ManuallyDrop`
}
enum Tagged { //~ error: needs a `#[repr]`
    Some(u8) = 1,
    None,
}

#[derive(PartialEq, Eq)] //~ error: cannot be `Eq`, because its field `0` is not
struct Float(f64);

impl Drop for Wrapper<u8> { //~ error: with all its parameters open
    fn drop(&mut self) {}
}

impl Float {
    fn receiver(self: u8) {} //~ error: the type of `self` must be
}

trait Factory {
    fn make() -> Self;
}
trait Visitor {
    fn visit<T>(&self, item: T);
}
fn factory(_: &dyn Factory) {} //~ error: because `make` does not take `self`
fn visitor(_: Box<dyn Visitor>) {} //~ error: because `visit` is generic
fn cloner(_: &dyn Clone) {} //~ error: `Clone` cannot be used with `dyn`

mod vault {
    #[derive(Default)]
    pub struct Key {
        pub label: u8,
        secret: u8,
    }
}

fn update() {
    vault::Key { label: 1, ..Default::default() }; //~ error: the field `secret` is private
}

fn main() -> u8 { //~ error: `u8` does not implement `Termination`
    0
}
