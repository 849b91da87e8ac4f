#![deny(warnings)]

fn main() {
    let spare = 1; //~ error: the variable `spare` is never used
    #[allow(unused)]
    let allowed = 1;
}
