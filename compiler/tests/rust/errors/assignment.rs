struct Counter {
    count: u32,
}

impl Counter {
    fn peek(&self) {
        self.count += 1; //~ error: behind a `&` reference
    }
    fn bump(&mut self) {}
}

static TOTAL: u32 = 0;

fn immutable(argument: u32) {
    let fixed = 1;
    fixed = 2; //~ error: `fixed` is not declared `mut`
    argument += 1; //~ error: `argument` is not declared `mut`
    let counter = Counter { count: 0 };
    counter.count = 1; //~ error: `counter` is not declared `mut`
    counter.bump(); //~ error: cannot borrow this as mutable
    let list = vec![1];
    list[0] = 2; //~ error: `list` is not declared `mut`
    TOTAL = 1; //~ error: the static `TOTAL` is not declared `mut`
}

fn uninitialised(flag: bool) -> u32 {
    let never: u32;
    let _ = never + 1; //~ error: `never` may be used before it is initialised
    let (twice, looped);
    twice = 1;
    twice = 2; //~ error: `twice` may be assigned twice
    while flag {
        looped = 1; //~ error: `looped` may be assigned twice
    }
    let sometimes;
    if flag {
        sometimes = 1;
    }
    sometimes //~ error: `sometimes` may be used before it is initialised
}

fn main() {}
