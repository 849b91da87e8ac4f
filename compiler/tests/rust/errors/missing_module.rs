mod nowhere; //~ error: cannot read the module `nowhere`
fn main() {}
