//! Definitions that depend on themselves are refused, not followed for ever.

type Twice = (Twice, Twice); //~ error: `Twice` is defined in terms of itself

const LENGTH: usize = LENGTH + 1; //~ error: `LENGTH` is defined in terms of itself
static BYTES: [u8; LENGTH] = [];

trait Above: Above {} //~ error: `Above` is defined in terms of itself

trait Deep {}
impl<T> Deep for T where (T, T): Deep {}

fn needs(_: impl Deep) {}

struct Round;

impl std::ops::Deref for Round {
    type Target = Round;
    fn deref(&self) -> &Round {
        self
    }
}

fn main() {
    needs(1u8); //~ error: nest too deeply
    Round.field; //~ error: has no field
    let mut nest = None;
    nest = Some(Box::new(nest)); //~ error: mismatched types
}
