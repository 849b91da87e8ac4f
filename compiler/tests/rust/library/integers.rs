// The methods of every integer type, at the edges of its range.
use std::fmt::Write;
use std::num::{NonZeroU32, Wrapping};

fn digest(text: &str) -> u64 {
    text.bytes().fold(0u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

macro_rules! check {
    ($integer:ident, |$a:ident, $b:ident| $particular:expr) => {{
        let (min, max) = ($integer::MIN, $integer::MAX);
        let values = [0, 1, 2, 3, 10, 100, !0, !1, !6, min, min + 1, max, max - 1, max / 2, max / 3, max.isqrt() + 1];
        let mut report = String::new();
        for $a in values {
            let a = $a;
            let bits = (
                a.leading_zeros(),
                a.trailing_zeros(),
                a.count_ones(),
                a.leading_ones(),
                a.swap_bytes(),
                a.reverse_bits(),
            );
            let logarithms = (a.checked_ilog2(), a.checked_ilog10(), a.max(0).isqrt());
            let narrowed = (u8::try_from(a), i32::try_from(a).ok(), u64::try_from(a).ok(), i128::try_from(a).ok());
            write!(report, "{a} {a:#x} {a:o} {a:#010b} {bits:?} {logarithms:?} {narrowed:?} {:?}", a.to_be_bytes())
                .unwrap();
            assert_eq!(a.to_string().parse(), Ok(a));
            for $b in values {
                let (b, count) = ($b, $b as u32 % 140);
                let checked =
                    [a.checked_add(b), a.checked_sub(b), a.checked_mul(b), a.checked_div(b), a.checked_rem(b)];
                let more =
                    [a.checked_pow(count), a.checked_shl(count), a.checked_div_euclid(b), a.checked_rem_euclid(b)];
                let saturated =
                    [a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.saturating_pow(count)];
                let wrapped =
                    [a.wrapping_pow(count), a.wrapping_shr(count), a.rotate_left(count), a.rotate_right(count)];
                let rest = (a.abs_diff(b), a.midpoint(b), a.cmp(&b), a.overflowing_mul(b), $particular);
                write!(report, "{checked:?} {more:?} {saturated:?} {wrapped:?} {rest:?}").unwrap();
            }
        }
        println!("{} {} {:x}", stringify!($integer), report.len(), digest(&report));
    }};
}

macro_rules! check_both {
    ($($unsigned:ident $signed:ident),*) => {$(
        check!($unsigned, |a, b| (
            a.checked_next_power_of_two(),
            a.checked_next_multiple_of(b),
            a.checked_add_signed(b as _)
        ));
        check!($signed, |a, b| (a.checked_abs(), a.unsigned_abs(), a.signum(), a.checked_add_unsigned(b as _)));
    )*};
}

fn main() {
    check_both!(u8 i8, u32 i32, u64 i64, u128 i128);
    for text in ["", "+", "-", "-0", "+7", "128", "-128", "-129", "256", "1_0", " 1", "999x"] {
        println!("{text:?} {:?} {:?}", text.parse::<u8>(), text.parse::<i8>().map_err(|error| error.to_string()));
    }
    println!("{:?} {:?}", u128::from_str_radix(&"f".repeat(33), 16), i64::from_str_radix("-Zz", 36));
    println!("{:?} {}", (NonZeroU32::new(0), NonZeroU32::new(7)), size_of::<Option<NonZeroU32>>());
    println!("{:?} {}", Wrapping(250u8) + Wrapping(10), &3 + 4 * &5 - (&1u8 << &2i64) as i32);
    println!("{} {} {} {}", u128::MAX as f64, (1u128 << 100 | 1) as f32, 1e30 as u128, -1e300 as i128);
    println!("[{:+5}] [{:<5}] [{:^#7x}] [{:*>6}] [{:#06X}] [{:05}] {:02x?}", 1, 2, 255, -4, 171, -42, [1, 171]);
}
