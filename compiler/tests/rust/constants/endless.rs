const NEVER: u8 = loop {}; //~ error: too many steps
fn main() {}
