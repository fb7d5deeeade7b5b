//! Numbers with the precision of an `f64` and no practical limit of range: 840! is an everyday term here.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul};

const BIAS: i32 = 1023;
const FRACTION_BITS: u32 = 52;

/// A number from 0 up that may be far too large or too small for an `f64`.
///
/// It is displayed to four digits, or to the format's precision: `44.80`, `14,702`, `1.365e47`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    // In this order, so that the derived comparison is the numerical one.
    exponent: i32,
    /// From 1 up to 2, or 0 with the lowest exponent.
    mantissa: f64,
}

/// Two to a power that an `f64` can hold.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + BIAS) as u64) << FRACTION_BITS)
}

impl Magnitude {
    pub(crate) const ZERO: Self = Self { exponent: i32::MIN / 4, mantissa: 0.0 };
    pub(crate) const ONE: Self = Self { exponent: 0, mantissa: 1.0 };

    /// `value`, which is finite. Anything below 0 counts as 0.
    pub(crate) fn new(value: f64) -> Self {
        Self::scaled(value, 0)
    }

    fn scaled(value: f64, exponent: i32) -> Self {
        if value < f64::MIN_POSITIVE {
            return Self::ZERO;
        }
        let own = (value.to_bits() >> FRACTION_BITS) as i32 - BIAS;
        let fraction = value.to_bits() % (1 << FRACTION_BITS);
        Self { exponent: exponent + own, mantissa: f64::from_bits(1.0_f64.to_bits() | fraction) }
    }

    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// The nearest `f64`, which is infinity or 0 outside its range.
    pub fn to_f64(self) -> f64 {
        match self.exponent {
            ..=-1023 => 0.0,
            1024.. => f64::INFINITY,
            exponent => self.mantissa * power_of_two(exponent),
        }
    }

    /// The logarithm to base 10, which is minus infinity for 0.
    pub fn log10(self) -> f64 {
        self.mantissa.log10() + f64::from(self.exponent) * std::f64::consts::LOG10_2
    }
}

impl Add for Magnitude {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let shift = (small.exponent - large.exponent).max(-100);
        Self::scaled(large.mantissa + small.mantissa * power_of_two(shift), large.exponent)
    }
}

impl AddAssign for Magnitude {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Magnitude {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Mul for Magnitude {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

/// A factor below 0, or one that is not finite, gives 0.
impl Mul<f64> for Magnitude {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        if factor.is_finite() { self * Self::new(factor) } else { Self::ZERO }
    }
}

/// A share of nothing is 0.
impl Div for Magnitude {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if other.is_zero() {
            return Self::ZERO;
        }
        Self::scaled(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        let decimals = f.precision().unwrap_or(4).max(1) - 1;
        // From just under a power of ten, the digits round up to it.
        let power = (self.log10() - (1.0 - 0.5 / 10_f64.powi(decimals as i32 + 1)).log10()).floor();
        match power as i32 {
            power @ -2..=2 => write!(f, "{:.*}", (decimals as i32 - power).max(0) as usize, self.to_f64()),
            3..=5 if self.to_f64() < 999_999.5 => {
                let whole = self.to_f64().round() as u32;
                write!(f, "{},{:03}", whole / 1000, whole % 1000)
            }
            _ => write!(f, "{:.decimals$}e{power}", 10_f64.powf(self.log10() - power)),
        }
    }
}

/// The factorials from 0! up.
pub(crate) struct Factorials(Vec<Magnitude>);

impl Factorials {
    pub(crate) fn up_to(most: usize) -> Self {
        let next = |product: &mut Magnitude, n: usize| {
            *product = *product * n.max(1) as f64;
            Some(*product)
        };
        Self((0..=most).scan(Magnitude::ONE, next).collect())
    }

    pub(crate) fn of(&self, n: usize) -> Magnitude {
        self.0[n]
    }

    /// The ways to draw `k` of `n` things in order.
    pub(crate) fn falling(&self, n: usize, k: usize) -> Magnitude {
        n.checked_sub(k).map_or(Magnitude::ZERO, |rest| self.0[n] / self.0[rest])
    }

    pub(crate) fn choose(&self, n: usize, k: usize) -> Magnitude {
        if k > n { Magnitude::ZERO } else { self.falling(n, k) / self.0[k] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_go_past_the_range_of_a_float() {
        let factorials = Factorials::up_to(1000);
        assert_eq!(factorials.of(1000).to_string(), "4.024e2567");
        assert_eq!((factorials.of(1000) + factorials.of(999)).to_string(), "4.028e2567");
        assert_eq!((Magnitude::ONE / factorials.of(1000)).to_string(), "2.485e-2568");
        assert_eq!(factorials.choose(52, 5).to_f64().round(), 2_598_960.0);
        assert_eq!((Magnitude::ONE * f64::MAX).to_f64(), f64::MAX);
        assert!(Magnitude::ZERO < Magnitude::ONE / factorials.of(1000));
        assert_eq!(Magnitude::ZERO * factorials.of(1000) + Magnitude::ZERO, Magnitude::ZERO);
    }

    #[test]
    fn four_digits_are_shown() {
        let shown = [0.0, 0.012346, 44.8, 999.96, 14702.27, 999_999.7, 9.99996e20, 4.097e-8]
            .map(|value| Magnitude::new(value).to_string());
        assert_eq!(shown, ["0", "0.01235", "44.80", "1,000", "14,702", "1.000e6", "1.000e21", "4.097e-8"]);
    }
}
