fn main() {
    unsafe { __count_ones(0.5) }; //~ error: `__count_ones` of `f64` is not supported
}
