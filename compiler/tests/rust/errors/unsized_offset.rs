fn main() {
    unsafe { __offset::<str>("text", 1) }; //~ error: `__offset` of `str` is not supported
}
