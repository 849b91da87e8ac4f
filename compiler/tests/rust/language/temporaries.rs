// Rust 2024 temporary scopes, lifetime extension, evaluation order and constant promotion.
struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}
impl Noisy {
    fn length(&self) -> usize {
        self.0.len()
    }
    fn long(&self) -> Option<usize> {
        (self.0.len() > 2).then_some(self.0.len())
    }
}
struct Holder<'a> {
    inner: &'a Noisy,
}
fn say<T>(text: &str, value: T) -> T {
    print!("{text} ");
    value
}
fn tail() -> usize {
    let _local = Noisy("local");
    Noisy("tail").length()
}
fn chain(a: &'static str, b: &'static str) {
    if let Some(x) = Noisy(a).long()
        && Noisy("test").length() > 0
        && let Some(y) = Noisy(b).long()
    {
        print!("then{} ", x + y);
    } else {
        print!("else ");
    }
}
fn let_else(name: &'static str) {
    let Some(n) = Noisy(name).long() else {
        print!("else ");
        return;
    };
    print!("{n} ");
}
const LIMIT: u32 = 7;
fn promoted() -> (&'static [u32], &'static Option<u8>, &'static i32, &'static [&'static str], &'static mut [u8]) {
    (&[1, LIMIT, LIMIT * 2 + 1], &None, &-5, &["a", "b"], &mut [])
}
fn clobber() -> u64 {
    std::hint::black_box([u64::MAX; 32]).iter().fold(0, |a, b| a ^ b)
}
fn main() {
    println!("{}", tail());
    println!("{}", Noisy("a").length() + Noisy("bb").length());
    if Noisy("left").length() > 9 || Noisy("right").length() > 0 {
        println!("body");
    }
    match Noisy("scrutinee").length() {
        n if Noisy("guard").length() > n => print!("no "),
        _ => print!("arm{} ", Noisy("arm").length()),
    };
    println!();
    for (a, b) in [("long", "more"), ("long", "s"), ("s", "more")] {
        chain(a, b);
        let_else(b);
        println!();
    }
    let mut names = ["one", "two", "x"].into_iter();
    while let Some(n) = Noisy(names.next().unwrap()).long() {
        print!("{n} ");
    }
    for n in 0..Noisy("it").length() {
        print!("{n} ");
    }
    println!();
    {
        let direct = &Noisy("direct");
        let field = &(Noisy("field"), 1).0;
        let holder = Holder { inner: &Noisy("holder") };
        let (tuple, length) = (&Noisy("tuple"), Noisy("short").length());
        let ref bound = Noisy("bound");
        let branch = if length > 1 { &Noisy("taken") } else { &Noisy("skipped") };
        let slice: &[Noisy] = { &[Noisy("block")] };
        for noisy in [direct, field, holder.inner, tuple, bound, branch, &slice[0]] {
            print!("{} ", noisy.0);
        }
    }
    println!();
    let mut table = [[0; 2]; 2];
    table[say("row", 1)][say("column", 0)] = say("value", 5);
    table[say("row", 1)][0] += say("step", 2);
    let mut x = 1;
    let sum = x + {
        x = 10;
        x
    };
    let mut big = [1u64; 8];
    let both = (big, {
        big[0] = 2;
        big
    });
    big = [big[7], big[0], big[1], 0, 0, 0, 0, big[0]];
    println!("{table:?} {sum} {} {} {big:?}", both.0[0], both.1[0]);
    let kept = promoted();
    println!("{} {kept:?}", clobber());
}
