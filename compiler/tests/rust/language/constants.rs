// Constants, statics and `const fn`, evaluated while compiling; raw pointers and scoped threads.
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
#[derive(Debug, Clone, Copy)]
enum Kind { Plain, Sized(u16), Named(&'static str) }
struct Row { name: &'static str, kind: Kind, run: fn(u32) -> u32, extra: &'static [i8] }
impl Row {
    const fn new(name: &'static str, run: fn(u32) -> u32) -> Row {
        let kind = match name.as_bytes() {
            [b's', ..] => Kind::Sized(name.len() as u16),
            [_] => Kind::Plain,
            _ => Kind::Named(name),
        };
        Row { name, kind, run, extra: &[] }
    }
}
const fn factorial(n: u32) -> u128 {
    if n == 0 { 1 } else { n as u128 * factorial(n - 1) }
}
const fn square(n: u32) -> u32 { n * n }
const fn fill(table: &mut [u32; 256]) {
    let mut index = 0;
    while index < table.len() {
        let (mut value, mut bit) = (index as u32, 0);
        while bit < 8 {
            value = if value & 1 == 1 { 0xedb8_8320 ^ (value >> 1) } else { value >> 1 };
            bit += 1;
        }
        table[index] = value;
        index += 1;
    }
}
const ROWS: &[Row] = &[Row::new("square", square), Row::new("+", |n| n + 1), Row { extra: &[-1, 2], ..Row::new("cube", |n| n * n * n) }];
static TABLE: [u32; 256] = { let mut table = [0; 256]; fill(&mut table); table };
const BIG: u128 = factorial(30) / 7;
const RATIO: f64 = 1.0 / 3.0 + square(2) as f64;
const EMPTY: Vec<u8> = Vec::new();
const SHOWN: &dyn std::fmt::Debug = &(1, "two");
struct Ring { value: u8, next: &'static Ring }
static FIRST: Ring = Ring { value: 1, next: &SECOND };
static SECOND: Ring = Ring { value: 2, next: &FIRST };
static ENTRY: &u32 = &TABLE[255];
static COUNT: AtomicUsize = AtomicUsize::new(3);
static LOG: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static mut SCRATCH: [u16; square(2) as usize] = [7; 4];
const _: () = assert!(size_of::<Kind>() <= 24);
fn main() {
    for row in ROWS {
        println!("{} {:?} {} {:?}", row.name, row.kind, (row.run)(3), row.extra);
    }
    println!("{:x} {ENTRY:x} {BIG} {RATIO} {SHOWN:?}", TABLE[1]);
    let mut lists = [EMPTY; 3];
    lists[1].push(1);
    println!("{lists:?} {:?} {}", [const { None::<String> }; 2], FIRST.next.next.next.value);
    unsafe {
        let start = (&raw mut SCRATCH).cast::<u16>();
        *start.add(2) += 1;
        start.write(start.add(3).offset_from(start) as u16);
        println!("{:?} {}", std::slice::from_raw_parts(start, 4), std::ptr::null::<u8>().is_null());
    }
    let mut results = [0; 3];
    std::thread::scope(|scope| {
        for (index, result) in results.iter_mut().enumerate() {
            scope.spawn(move || {
                COUNT.fetch_add(index, Ordering::Relaxed);
                LOG.lock().unwrap().push(index);
                *result = index * 10;
            });
        }
    });
    println!("{results:?} {} {}", COUNT.load(Ordering::Relaxed), LOG.lock().unwrap().len());
}
