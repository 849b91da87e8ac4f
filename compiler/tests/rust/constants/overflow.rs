const LARGE: u8 = 200;
const SUM: u8 = LARGE + 100; //~ error: arithmetic overflow
fn main() {}
