fn main() {
    let step = 1;
    let add: fn(u8) -> u8 = |n| n + step; //~ error: cannot become a function pointer
    add(1);
}
