union Bits {
    whole: u32,
    float: f32,
}

static mut COUNT: u32 = 0;
const SIZE: u32 = at_run_time(); //~ error: `at_run_time` is not a `const fn`

unsafe fn risky() {}

fn at_run_time() -> u32 {
    1
}

fn main() {
    risky(); //~ error: calling the unsafe function `risky` needs an `unsafe` block
    let pointer = &raw const COUNT;
    let _value = *pointer; //~ error: dereferencing a raw pointer needs an `unsafe` block
    COUNT = 1; //~ error: using a `static mut` needs an `unsafe` block
    let mut bits = Bits { whole: 1 };
    bits.float = 1.0;
    let _whole = bits.whole; //~ error: reading a field of a union needs an `unsafe` block
    unsafe { (|| risky())() }
}
