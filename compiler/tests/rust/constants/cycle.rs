const FIRST: u8 = SECOND;
const SECOND: u8 = FIRST + 1; //~ error: `FIRST` is defined in terms of itself
fn main() {}
