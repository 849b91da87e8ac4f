// Closure captures (by field, by reference, by move), the three call traits and function pointers.
use std::mem::size_of_val;
struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}
struct Parts {
    left: Noisy,
    right: Noisy,
    count: u32,
}
#[derive(Debug)]
struct Wrapper(u8, u64);
fn once<R>(f: impl FnOnce() -> R) -> R {
    f()
}
fn twice(mut f: impl FnMut(u32) -> u32) -> u32 {
    f(1) + f(2)
}
fn adder(step: i32) -> impl Fn(i32) -> i32 + Copy {
    move |x| x + step
}
fn compose<'a, T: 'a>(f: impl Fn(T) -> T + 'a, g: &'a dyn Fn(T) -> T) -> Box<dyn Fn(T) -> T + 'a> {
    Box::new(move |x| g(f(x)))
}
fn counter() -> impl FnMut() -> u32 {
    let mut count = 0;
    move || {
        count += 1;
        count
    }
}
fn double(x: u32) -> u32 {
    x * 2
}
fn through(parts: &mut Parts) -> impl FnMut() + '_ {
    || parts.count += 1
}
fn main() {
    {
        let mut parts = Parts { left: Noisy("left"), right: Noisy("right"), count: 0 };
        through(&mut parts)();
        let mut bump = || parts.count += 1;
        let take = || drop(parts.right);
        bump();
        once(take);
        let keep = move || parts.left.0.len();
        print!("{} {} ", keep(), parts.count);
        let unused = Noisy("unused");
        let _never_called = || drop(unused);
        let ignored = Noisy("ignored");
        once(move || { let _ = ignored; });
        print!("end ");
    }
    println!();
    let (name, flag) = (Noisy("maybe"), std::hint::black_box(false));
    let maybe = move || if flag { drop(name) } else { print!("kept ") };
    maybe();
    let owned = Noisy("boxed");
    let boxed: Box<dyn FnOnce(u8) -> usize> = Box::new(move |n| owned.0.len() + n as usize);
    println!("{}", boxed(1));
    let mut total = 0;
    println!("{} {total}", twice(|n| { (0..n).for_each(|i| total += i + 1); total }));
    let add = adder(3);
    let copy = add;
    println!("{} {}", compose(add, &copy)(1), add.clone()(0));
    let mut next = counter();
    let by_reference: &mut dyn FnMut() -> u32 = &mut next;
    println!("{} {} {}", by_reference(), once(&mut next), next());
    let pointers: [fn(u32) -> u32; 3] = [double, |x| x + 1, u32::reverse_bits];
    println!("{:?} {} {}", pointers.map(|f| f(8)), twice(double), twice(pointers[1]));
    let build: fn(u8, u64) -> Wrapper = Wrapper;
    println!("{:?} {:?}", build(1, 2), [1, 2].map(Some));
    let (big, text) = ([7u64; 10], String::from("text"));
    println!("{} {} {}", size_of_val(&|| big[0]), size_of_val(&move || big[0]), size_of_val(&|x: u8| x));
    let clone_me = move || text.len();
    println!("{} {}", clone_me.clone()(), clone_me());
    let option = Some(Noisy("option"));
    let peek = || matches!(option, Some(_));
    print!("{} ", peek());
    once(|| if let Some(inner) = option { print!("{} ", inner.0) });
    let in_box = Box::new((Noisy("in box"), 4));
    println!("{}", once(|| once(move || in_box.1)));
}
