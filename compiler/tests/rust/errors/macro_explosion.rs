//~ no-oracle: rustc has no such limit, and runs out of memory
macro_rules! double {
    ($($token:tt)*) => { double!($($token)* $($token)*) };
}

fn main() {
    double!(x); //~ error: more than the limit of 10000000 tokens
}
