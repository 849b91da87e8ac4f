// Floats to and from text: chosen cases in full, then digests of seeded random ones.
use std::fmt::Write;

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }
}

fn digest(text: &str) -> u64 {
    text.bytes().fold(0u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn main() {
    for x in [
        0.0,
        -0.0,
        1.0,
        0.1,
        0.5,
        2.5,
        0.125,
        9.995,
        99.5,
        1e-5,
        1e15,
        1e16,
        1e23,
        123456.789,
        f64::NAN,
        -f64::INFINITY,
    ] {
        println!("{x} {x:?} {x:e} {x:.0} {x:.2} {x:.3E} {x:+9.1} {x:<8}| {x:08.2} {:?}", x as f32);
    }
    println!("{:e} {:e} {:e} {:e} {:e}", f64::MAX, f64::MIN_POSITIVE, 5e-324, f32::MAX, f32::EPSILON);
    println!("{:.40} {:.25e} {:e} {:.1e} {:.2E}", 0.1, 1e100, 1200u32, 1250, -999_999i64);
    let texts = "1 -0 +.5 5. . e5 1e 1e+3 1E-3 inf -Infinity NaN 1x 1e400 1e-400 2.4703282292062327e-324 \
        2.4703282292062328e-324 9007199254740993 9007199254740993.000000000000000000001 1.7976931348623158e308 \
        1.7976931348623159e308 1e99999999999999999999 0.000000000000000000000000000001e30 16777217 1..2";
    for text in texts.split(' ').chain([""]) {
        println!("{text}: {:?} {:?}", text.parse::<f64>(), text.parse::<f32>().ok());
    }

    let mut random = Random(0x9e37_79b9_7f4a_7c15);
    let mut report = String::new();
    for round in 0..3_000 {
        let bits = random.next();
        let x = match round % 4 {
            0 => f64::from_bits(bits),
            1 => (bits >> 40) as f64 / 1024.0,
            2 => f64::from_bits(bits >> 52 << 52),
            _ => format!("{}e{}", bits >> (bits & 63), (bits % 700) as i32 - 360).parse().unwrap(),
        };
        let (single, places) = (f32::from_bits(bits as u32), round % 23);
        write!(report, "{x:e} {x:.places$e} {x:.places$} {single:e} {:x}", x.to_bits()).unwrap();
        assert!(x.is_nan() || format!("{x:e}").parse() == Ok(x));
        assert!(single.is_nan() || single.to_string().parse() == Ok(single));
        // Exactly halfway between two singles, and just to either side.
        let halfway = (f64::from(single) + f64::from(f32::from_bits(bits as u32 ^ 1))) / 2.0;
        for text in [format!("{halfway:.160}"), format!("{halfway:.160}1"), format!("{halfway:.25e}")] {
            write!(report, " {:?}", text.parse::<f32>()).unwrap();
        }
    }
    println!("{} {:x}", report.len(), digest(&report));
}
