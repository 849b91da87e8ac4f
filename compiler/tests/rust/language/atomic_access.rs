//! An atomic load or store of up to 8 bytes is one plain access, never a loop of compare-and-swap.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

#[inline(never)]
fn read(wide: &AtomicU64, narrow: &AtomicU8) -> u64 {
    wide.load(Ordering::SeqCst) + narrow.load(Ordering::Acquire) as u64 //~ s390x: lg llgc !cs*; x86_64: !cmpxchg
}

#[inline(never)]
fn publish(wide: &AtomicU64, narrow: &AtomicU8, value: u64) {
    narrow.store(value as u8, Ordering::Release); //~ s390x: stc stg !cs*; x86_64: !cmpxchg
    wide.store(value, Ordering::SeqCst);
}

fn main() {
    let (wide, narrow) = (AtomicU64::new(0), AtomicU8::new(0));
    publish(&wide, &narrow, (1 << 40) + std::env::args().count() as u64);
    println!("{:x}", read(&wide, &narrow)); //~ prints: 10000000002
}
