// Values whose presence depends on the path taken: across loops, inside arguments and in half-built aggregates.
struct Noisy(u32);
impl Drop for Noisy {
    fn drop(&mut self) {
        print!("~{} ", self.0);
    }
}
struct Wide {
    first: Noisy,
    padding: [u64; 6],
    rest: Vec<Noisy>,
}
fn consume<T>(_: T) {}
fn checked(n: u32, limit: u32) -> Result<Noisy, [u64; 7]> {
    if n < limit { Ok(Noisy(n)) } else { Err([u64::from(n); 7]) }
}
fn build(limit: u32) -> Result<(Wide, Noisy), [u64; 7]> {
    let _guard = Noisy(99);
    consume((checked(0, limit)?, checked(1, limit)?));
    Ok((Wide { first: checked(2, limit)?, padding: [0; 6], rest: vec![checked(3, limit)?] }, checked(4, limit)?))
}
fn refilled(rounds: u32) {
    let mut slot = Noisy(0);
    let mut late;
    let mut pair = (Noisy(1), Box::new(Noisy(2)));
    for round in 1..=rounds {
        slot = Noisy(round * 10);
        late = Noisy(round * 10 + 1);
        for inner in 0..2 {
            *pair.1 = Noisy(round * 10 + 2 + inner);
            if (round + inner) % 2 == 0 {
                consume(*pair.1);
                continue;
            }
        }
        if round != 2 {
            consume(slot);
        } else {
            consume(late);
        }
    }
    print!("end ");
}
fn choose(value: Result<(Noisy, Noisy), Option<Noisy>>) {
    match value {
        Ok((kept, Noisy(1))) | Ok((_, kept)) | Err(Some(kept)) if kept.0 % 2 == 0 => print!("even{} ", kept.0),
        Err(None) => print!("none "),
        other => print!("{} ", other.is_ok()),
    }
    print!("end ");
}
fn main() {
    for limit in 0..6 {
        println!("{:?}", build(limit).map(|(wide, _)| wide.first.0 as u64 + wide.padding[5] + wide.rest.len() as u64));
    }
    for rounds in 0..4 {
        refilled(rounds);
        println!("|");
    }
    for (a, b) in [(2, 1), (3, 4), (3, 1)] {
        choose(Ok((Noisy(a), Noisy(b))));
    }
    [None, Some(5), Some(6)].into_iter().for_each(|n| choose(Err(n.map(Noisy))));
    println!("|");
}
