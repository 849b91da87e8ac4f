//~ says: (8,5) Note: in `instances::inner<u32>`, instantiated here
//~ says: (13,5) Note: in `instances::outer<u32>`, instantiated here
fn inner<T>() {
    const { assert!(size_of::<T>() < 2) }; //~ error: it panics
}

fn outer<T>() {
    inner::<T>()
}

fn main() {
    outer::<u8>();
    outer::<u32>();
}
