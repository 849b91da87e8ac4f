fn next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter
}

fn main() {
    let (width, name) = (6, "pin");
    println!("{{{name}}} {1} {0} {} {value}", 'a', 'b', value = 3); //~ prints: {pin} b a a 3
    println!("[{name:<5}] [{name:*^7}] [{name:>width$}] [{:.2}]", name); //~ prints: [pin  ] [**pin**] [   pin] [pi]
    println!("{:+} {:05} {:#x} {:#06X} {:o} {:#b}", 1, -42, 255, 255, 8, 5); //~ prints: +1 -0042 0xff 0x00FF 10 0b101
    println!("{:.*} {:0$} {:e} {:02x?}", 2, 1.0, 7, 1500.0, [1, 171]); //~ prints: 1.00  7 1.5e3 [01, ab]
    let mut counter = 0;
    println!("{1} {0} {0:?}", next(&mut counter), next(&mut counter)); //~ prints: 2 1 1
    println!("{:é>3}{:}<2}", 1, 2); //~ prints: éé12}
}
