macro_rules! one {
    ($value:expr) => {
        $value
    };
}
macro_rules! forever {
    () => {
        forever!()
    };
}
macro_rules! leak {
    () => {
        let hidden = 1;
    };
}
macro_rules! zip {
    ($($left:expr),*; $($right:expr),*) => { [$(($left, $right)),*] };
}
macro_rules! untyped {
    ($value) => {}; //~ error: expected a fragment specifier
}

fn main() {
    one!(1, 2); //~ error: no rule of the macro `one!` matches
    absent!(); //~ error: cannot find the macro `absent`
    forever!(); //~ error: limit of 256 nested macro calls
    leak!();
    hidden; //~ error: cannot find the value `hidden`
    zip!(1, 2; 3); //~ error: repeat unequally often
    compile_error!("stop here"); //~ error: stop here
    include_str!("no such file"); //~ error: cannot read
    concat!(main); //~ error: expected a literal
    println!("{} {}", 1); //~ error: needs more than the 1 argument(s) given
    println!("{}", 1, 2); //~ error: never uses this argument
    println!("{absent}"); //~ error: cannot find the value `absent`
    println!("{:y}", 1); //~ error: unknown format trait `y`
    println!("{"); //~ error: expected `}`
    println!("}"); //~ error: unmatched `}`
    println!(1); //~ error: expected a string literal
}
