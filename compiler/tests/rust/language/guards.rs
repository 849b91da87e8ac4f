// `if let` guards: their variables last through the arm, and nothing moves until they pass.
struct Noisy(u32);
impl Drop for Noisy {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}
fn half(n: &Noisy) -> Option<Noisy> {
    (n.0 % 2 == 0).then(|| Noisy(n.0 / 2))
}
fn main() {
    for value in [Ok(8), Err(6), Ok(3)] {
        let total = match value.map(Noisy).map_err(Noisy) {
            Ok(n) | Err(n) if let Some(h) = half(&n) && h.0 > 3 => [n.0 + h.0; 9],
            Ok(n) | Err(n) => [n.0; 9],
        };
        println!("{}", total[8]);
    }
}
//~ prints: ~4 ~8 12
//~ prints: ~3 ~6 6
//~ prints: ~3 3
