static TABLE: [(u16, Option<&str>); 3] = [(7, Some("x")); 3];
static SEVENS: [u16; 3_000_001] = [7; 3_000_001];
fn main() {
    println!("{:?} {}", TABLE[2], SEVENS[std::hint::black_box(3_000_000)]); //~ prints: (7, Some("x")) 7
}
