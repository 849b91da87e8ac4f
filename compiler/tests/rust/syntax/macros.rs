macro_rules! fragments {
    ($vis:vis $name:ident, $ty:ty, $path:path, $pattern:pat, $value:expr, $literal:literal, $life:lifetime,
     $block:block, $statement:stmt, #[$meta:meta] $item:item) => {
        #[$meta]
        $item
        $vis fn $name<$life>(_: &$life str) -> $ty {
            $statement;
            match $path(2 * $value) { $pattern => $literal, _ => $block }
        }
    };
}
fragments!(pub chosen, i32, Option::Some, Some(6 | 8), 1 + 2, -7, 'a, { 0 }, let _unused = 1, #[derive(Debug)] struct Made;);

macro_rules! table {
    ($($row:ident: [$($cell:expr),* $(,)?]);+ $(;)?) => { [$((stringify!($row), 0 $(+ $cell)*)),+] };
}
macro_rules! count {
    () => { 0 };
    ($head:tt $($tail:tt)*) => { 1 + count!($($tail)*) };
}
macro_rules! trees_in {
    ($value:expr) => { count!($value) };
}
macro_rules! shadow {
    ($body:expr) => {{ let x = 100; $body + x }};
}
macro_rules! twice {
    ($body:expr) => { 'outer: for _ in 0..2 { $body; continue 'outer; } };
}
macro_rules! define_macro {
    ($name:ident, $value:expr) => { macro_rules! $name { ($extra:expr) => { $value + $extra }; } };
}
define_macro!(forty, 40);
macro_rules! pair {
    (type $ty:ty) => { ($ty, $ty) };
    (pattern $inner:pat) => { ($inner, _) };
}
macro_rules! methods {
    ($($name:ident)*) => { $(fn $name(&self) -> &'static str { stringify!($name) })* };
}
impl Made {
    methods!(first second);
}

mod by_path {
    crate::exported::constant!(EARLY = 5);
}
mod exported {
    macro_rules! constant {
        ($name:ident = $value:expr) => { pub const $name: u32 = $value + $crate::exported::BASE; };
    }
    pub(crate) use constant;
    pub const BASE: u32 = 1;
}
#[macro_use]
mod textual {
    macro_rules! leaked { () => { "leaked" }; }
    #[macro_export]
    macro_rules! at_root { () => { "root" }; }
}

fn main() {
    println!("{} {Made:?}", chosen("")); //~ prints: -7 Made
    println!("{:?}", table!(a: [1, 2,]; b: [];)); //~ prints: [("a", 3), ("b", 0)]
    println!("{} {}", count!(a => (b c) ::), trees_in!(1 + 2)); //~ prints: 4 1
    let x = 1;
    macro_rules! outer_x { () => { x }; }
    let x = 2;
    println!("{} {}", shadow!(x), outer_x!()); //~ prints: 102 1
    let mut rounds = 0;
    'outer: for _ in 0..5 {
        twice!({ rounds += 1; break 'outer });
    }
    let pair!(pattern left): pair!(type u8) = (forty!(2), 0);
    println!("{rounds} {left} {}", Made.second()); //~ prints: 1 42 second
    println!("{} {} {}", by_path::EARLY, leaked!(), crate::at_root!()); //~ prints: 6 leaked root
    println!(concat!("a", 1, -2.5, true, 'c', stringify!(x + y(1, 2)), "{}"), 0); //~ prints: a1-2.5truecx + y(1, 2)0
    println!("{} {} {}", file!(), line!(), column!()); //~ prints: macros.rs 78 44
    println!("{}", cfg!(all(unix, not(windows), any(target_os = "linux")))); //~ prints: true
    thread_local!(static SEEN: std::cell::Cell<u32> = const { std::cell::Cell::new(1) });
    SEEN.set(2);
    println!("{} {}", SEEN.get(), std::thread::spawn(|| SEEN.get()).join().unwrap()); //~ prints: 2 1
}
