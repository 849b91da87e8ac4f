//! Durations and clocks.

use crate::fmt::{self, Alignment};
use crate::iter::Sum;
use crate::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

const NANOS_PER_SECOND: u32 = 1_000_000_000;
const WALL_CLOCK: i32 = 0;
const STEADY_CLOCK: i32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration {
    seconds: u64,
    nanos: u32,
}

impl Duration {
    pub const ZERO: Duration = Duration { seconds: 0, nanos: 0 };
    pub const MAX: Duration = Duration { seconds: u64::MAX, nanos: NANOS_PER_SECOND - 1 };

    pub const fn new(seconds: u64, nanos: u32) -> Duration {
        Duration { seconds: seconds + (nanos / NANOS_PER_SECOND) as u64, nanos: nanos % NANOS_PER_SECOND }
    }
    pub const fn from_secs(seconds: u64) -> Duration {
        Duration { seconds, nanos: 0 }
    }
    pub const fn from_mins(minutes: u64) -> Duration {
        Duration::from_secs(minutes * 60)
    }
    pub const fn from_hours(hours: u64) -> Duration {
        Duration::from_mins(hours * 60)
    }
    pub const fn from_millis(count: u64) -> Duration {
        Duration::from_fractions(count, 1_000)
    }
    pub const fn from_micros(count: u64) -> Duration {
        Duration::from_fractions(count, 1_000_000)
    }
    pub const fn from_nanos(count: u64) -> Duration {
        Duration::from_fractions(count, NANOS_PER_SECOND)
    }

    const fn from_fractions(count: u64, per_second: u32) -> Duration {
        Duration {
            seconds: count / per_second as u64,
            nanos: (count % per_second as u64) as u32 * (NANOS_PER_SECOND / per_second),
        }
    }

    fn from_total(nanos: u128) -> Option<Duration> {
        Some(Duration {
            seconds: u64::try_from(nanos / NANOS_PER_SECOND as u128).ok()?,
            nanos: (nanos % NANOS_PER_SECOND as u128) as u32,
        })
    }

    #[track_caller]
    pub fn from_secs_f64(seconds: f64) -> Duration {
        assert!(seconds >= 0.0 && seconds < u64::MAX as f64, "cannot convert float seconds to Duration");
        Duration::new(seconds as u64, (seconds.fract() * 1e9).round_ties_even() as u32)
    }

    #[track_caller]
    pub fn from_secs_f32(seconds: f32) -> Duration {
        Duration::from_secs_f64(seconds as f64)
    }

    pub const fn is_zero(&self) -> bool {
        self.seconds == 0 && self.nanos == 0
    }
    pub const fn as_secs(&self) -> u64 {
        self.seconds
    }
    pub const fn as_millis(&self) -> u128 {
        self.as_nanos() / 1_000_000
    }
    pub const fn as_micros(&self) -> u128 {
        self.as_nanos() / 1_000
    }
    pub const fn as_nanos(&self) -> u128 {
        self.seconds as u128 * NANOS_PER_SECOND as u128 + self.nanos as u128
    }
    pub const fn as_secs_f64(&self) -> f64 {
        self.seconds as f64 + self.nanos as f64 / 1e9
    }
    pub const fn as_secs_f32(&self) -> f32 {
        self.seconds as f32 + self.nanos as f32 / 1e9
    }
    pub const fn subsec_millis(&self) -> u32 {
        self.nanos / 1_000_000
    }
    pub const fn subsec_micros(&self) -> u32 {
        self.nanos / 1_000
    }
    pub const fn subsec_nanos(&self) -> u32 {
        self.nanos
    }
    pub(crate) fn saturated_nanos(&self) -> i64 {
        self.as_nanos().min(i64::MAX as u128) as i64
    }

    pub fn checked_add(self, other: Duration) -> Option<Duration> {
        Duration::from_total(self.as_nanos() + other.as_nanos())
    }
    pub fn checked_sub(self, other: Duration) -> Option<Duration> {
        Duration::from_total(self.as_nanos().checked_sub(other.as_nanos())?)
    }
    pub fn checked_mul(self, factor: u32) -> Option<Duration> {
        Duration::from_total(self.as_nanos() * factor as u128)
    }
    pub fn checked_div(self, divisor: u32) -> Option<Duration> {
        Duration::from_total(self.as_nanos().checked_div(divisor as u128)?)
    }
    pub fn saturating_add(self, other: Duration) -> Duration {
        self.checked_add(other).unwrap_or(Duration::MAX)
    }
    pub fn saturating_sub(self, other: Duration) -> Duration {
        self.checked_sub(other).unwrap_or(Duration::ZERO)
    }
    pub fn saturating_mul(self, factor: u32) -> Duration {
        self.checked_mul(factor).unwrap_or(Duration::MAX)
    }
    pub fn div_duration_f64(self, other: Duration) -> f64 {
        self.as_nanos() as f64 / other.as_nanos() as f64
    }
    pub fn mul_f64(self, factor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() * factor)
    }
    pub fn div_f64(self, divisor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() / divisor)
    }
}

impl Sum for Duration {
    fn sum<I: Iterator<Item = Duration>>(items: I) -> Duration {
        items.fold(Duration::ZERO, |total, item| total + item)
    }
}

impl<'a> Sum<&'a Duration> for Duration {
    fn sum<I: Iterator<Item = &'a Duration>>(items: I) -> Duration {
        items.copied().sum()
    }
}

impl fmt::Debug for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, places): (&str, usize) = match self.as_nanos() {
            0..1_000 => ("ns", 0),
            1_000..1_000_000 => ("µs", 3),
            1_000_000..1_000_000_000 => ("ms", 6),
            _ => ("s", 9),
        };
        let kept = f.precision().unwrap_or(places).min(places);
        let (dropped, scale) = (10u128.pow((places - kept) as u32), 10u128.pow(kept as u32));
        // Ties go to even.
        let rounded =
            (self.as_nanos() + (dropped - 1 + self.as_nanos() / dropped % 2) / 2 * (dropped > 1) as u128) / dropped;
        let digits = (scale + rounded % scale).to_string();
        let fraction = match f.precision() {
            Some(precision) => format!("{:0<1$}", &digits[1..], precision),
            None => digits[1..].trim_end_matches('0').to_string(),
        };
        let text = format!("{}{}{}{}", rounded / scale, if fraction.is_empty() { "" } else { "." }, fraction, unit);
        f.write_aligned("", "", &text, text.chars().count(), Alignment::Left)
    }
}

/// Nanoseconds on a clock.
macro_rules! moments {
    ($($moment:ident $clock:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $moment(pub(crate) i64);

        impl $moment {
            pub fn now() -> $moment { $moment(unsafe { kernel::process::kernel_clock($clock) }) }
            pub fn checked_add(&self, duration: Duration) -> Option<$moment> {
                Some($moment(self.0.checked_add(duration.saturated_nanos())?))
            }
            pub fn checked_sub(&self, duration: Duration) -> Option<$moment> {
                Some($moment(self.0.checked_sub(duration.saturated_nanos())?))
            }
        }
    )*};
}
moments!(Instant STEADY_CLOCK, SystemTime WALL_CLOCK);

impl Instant {
    pub fn elapsed(&self) -> Duration {
        Instant::now() - *self
    }
    pub fn duration_since(&self, earlier: Instant) -> Duration {
        self.saturating_duration_since(earlier)
    }
    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.checked_duration_since(earlier).unwrap_or(Duration::ZERO)
    }
    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        (earlier.0 <= self.0).then(|| Duration::from_nanos(self.0.abs_diff(earlier.0)))
    }
}

impl Sub for Instant {
    type Output = Duration;
    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

pub const UNIX_EPOCH: SystemTime = SystemTime(0);

#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);

error_message!(SystemTimeError, |_| "second time provided was later than self");

impl SystemTimeError {
    pub fn duration(&self) -> Duration {
        self.0
    }
}

impl SystemTime {
    pub const UNIX_EPOCH: SystemTime = UNIX_EPOCH;

    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        SystemTime::now().duration_since(*self)
    }

    pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        let distance = Duration::from_nanos(self.0.abs_diff(earlier.0));
        if earlier.0 <= self.0 { Ok(distance) } else { Err(SystemTimeError(distance)) }
    }
}

macro_rules! checked_operators {
    ($(
        $subject:ident $operator:ident $method:ident $checked:ident $operand:ident
        $($assigning:ident $assign_method:ident)?;
    )*) => {$(
        impl $operator<$operand> for $subject {
            type Output = $subject;
            #[track_caller]
            fn $method(self, operand: $operand) -> $subject {
                self.$checked(operand).expect("overflow in arithmetic on times")
            }
        }
        $(impl $assigning<$operand> for $subject {
            fn $assign_method(&mut self, operand: $operand) {
                *self = <$subject as $operator<$operand>>::$method(*self, operand)
            }
        })?
    )*};
}
checked_operators! {
    Duration Add add checked_add Duration AddAssign add_assign;
    Duration Sub sub checked_sub Duration SubAssign sub_assign;
    Duration Mul mul checked_mul u32;
    Duration Div div checked_div u32;
    Instant Add add checked_add Duration AddAssign add_assign;
    Instant Sub sub checked_sub Duration SubAssign sub_assign;
    SystemTime Add add checked_add Duration AddAssign add_assign;
    SystemTime Sub sub checked_sub Duration SubAssign sub_assign;
}
