fn main() {
    break; //~ error: `break` is outside any loop
    loop {
        let _ = || continue; //~ error: `continue` is outside any loop
        break 'missing; //~ error: cannot find the label `'missing`
    }
    while true {
        break 1; //~ error: cannot take a value out of `while`
    }
    'block: {
        continue 'block; //~ error: `continue` needs a loop
    }
    let _ = let Some(x) = Some(1); //~ error: `let` can stand only in the condition
}
