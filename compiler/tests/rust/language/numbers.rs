// Integer and float operators and casts at every width, 128 bits included.
use std::hint::black_box;
macro_rules! integers {
    ($($ty:ident)*) => {$({
        let (a, b) = black_box((($ty::MAX / 3 * 2).wrapping_add($ty::MIN / 8 * 7), 11 as $ty));
        println!("{} {} {} {} {} {} {} {}", a + b, a - b, a.wrapping_mul(a), a / b, a % b, a & b, a | b, !a ^ b);
        let top = black_box($ty::BITS - 3);
        println!("{} {} {} {} {} {}", a << 3u8, a >> 2i64, b << top, a >> top, a << black_box(0), a >> (top / 2));
        println!("{:?} {} {} {} {}", [a < b, a <= a, a > b, b >= a, a == b, a != b], a as i8, a as u32, a as i128, a as u64);
        println!("{} {} {:?}", a as f64, a as f32, black_box([-1e40, -3.9, f64::NAN, 200.7, 1e19, 1e40]).map(|x| x as $ty));
        println!("{:?}", black_box([-1e10f32, 3e9, f32::INFINITY]).map(|x| x as $ty));
    })*};
}
fn main() {
    integers!(u8 i8 u16 i16 u32 i32 u64 i64 usize u128 i128);
    let (x, y) = black_box((7.5f64, -2.0f64));
    println!("{} {} {} {} {} {} {}", x + y, x - y, x * y, x / y, x % y, -x, (x / 7.0) as f32 as f64);
    let nan = black_box(f32::NAN);
    println!("{:?}", [nan == nan, nan != nan, nan < 1.0, nan >= 1.0, !(nan > 1.0), -0.0 == y * 0.0]);
    println!("{} {} {} {}", true as i8, 'é' as u8, 97u8 as char, -black_box(1i128 << 64));
    let mut n = black_box(5u32);
    n <<= 4;
    n |= 3;
    n %= 50;
    n ^= &1;
    println!("{n} {} {}", (n > 3) & (n < 9) | (n == 32) ^ false, false < black_box(true));
}
