//~ no-oracle: rustc has no such limit, and runs out of memory
macro_rules! double {
    ($($token:tt)*) => { double!($($token)* $($token)*) };
}

fn main() {
    double!(x); //~ error: more than the limit of 4000000 tokens
}
