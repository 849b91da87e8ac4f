// The elementary functions, to 14 digits: libraries may differ in the last bit.
use std::f64::consts::{FRAC_PI_2, PI};

fn main() {
    let inputs = [0.0, -0.0, 1e-310, 1e-9, 0.2, -0.75, 1.0, FRAC_PI_2, PI, -2.5, 100.0, 709.7, -745.0, 1e22, f64::MAX];
    let inputs = std::hint::black_box([&inputs[..], &[f64::NEG_INFINITY, f64::NAN]].concat());
    let unary: [fn(f64) -> f64; 17] = [
        f64::exp,
        f64::exp2,
        f64::exp_m1,
        f64::ln,
        f64::ln_1p,
        f64::log2,
        f64::log10,
        f64::sin,
        f64::cos,
        f64::tan,
        f64::asin,
        f64::acos,
        f64::atan,
        f64::sinh,
        f64::cosh,
        f64::tanh,
        f64::cbrt,
    ];
    for &x in &inputs {
        println!("{:.13e}", Row(unary.iter().map(|function| function(x)).collect()));
        println!(
            "{:?}",
            [x.floor(), x.ceil(), x.trunc(), x.round(), x.round_ties_even(), x % 0.3, x.mul_add(0.1, -x / 10.0)]
        );
        for y in [-3.0, 0.5, f64::INFINITY] {
            println!("{:.13e}", Row(vec![x.powf(y), y.powf(x), x.atan2(y), x.hypot(y)]));
        }
    }
    println!(
        "{:.13e}",
        Row(vec![
            0.3f64.asinh(),
            (-1e200f64).asinh(),
            1.5f64.acosh(),
            0.5f64.acosh(),
            0.3f64.atanh(),
            0f64.next_down()
        ])
    );
    // Results that are floats come out exactly.
    for power in 0..=22 {
        let exact: f64 = format!("1e{power}").parse().unwrap();
        assert_eq!((10f64.powf(power.into()), exact.log10()), (exact, power.into()));
        assert_eq!(
            ((exact.log10() * 40.0).exp2().log2(), f64::from(power).powi(3).cbrt()),
            (f64::from(power * 40), power.into())
        );
    }
}

struct Row(Vec<f64>);

impl std::fmt::LowerExp for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|value| f.write_str("|").and_then(|()| value.fmt(f)))
    }
}
