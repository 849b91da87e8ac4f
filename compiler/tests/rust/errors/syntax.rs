// Each body is parsed by itself, so one mistake does not hide the next function's.
fn semicolon() {
    let x = 1 //~ error: expected `;`, found `let`
    let y = 2;
}
fn operand() {
    let x = 1 + ; //~ error: expected an expression, found `;`
}
fn chained() -> bool {
    1 < 2 < 3 //~ error: cannot be chained
}
fn escape() {
    "\q"; //~ error: invalid escape
}
fn character() {
    'ab'; //~ error: exactly one character
}
fn suffix() {
    1u7; //~ error: unknown suffix
}
fn huge() {
    0x1_0000_0000_0000_0000_0000_0000_0000_0000; //~ error: too large
}
fn keyword() {
    let fn = 1; //~ error: expected a pattern, found `fn`
}
fn main() {}
