//! A volatile access to a scalar is one volatile operation of the IR, and stays when nothing needs it.

#[inline(never)]
fn touch(word: *mut u16) {
    //~ ir: load store volatile i16 !i8 !call !slot
    unsafe {
        word.read_volatile();
        std::ptr::write_volatile(word, 7);
    }
}

fn main() {
    let mut word = 0;
    touch(&mut word);
    println!("{word}"); //~ prints: 7
}
