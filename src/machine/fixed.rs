//! PICO-8's only number: 16 bits of whole part and 16 of fraction, which wraps.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 16);
    pub const MIN: Self = Self(i32::MIN);
    pub const MAX: Self = Self(i32::MAX);

    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> i32 {
        self.0
    }

    /// Wraps outside -32768..=32767.
    pub const fn from_int(whole: i32) -> Self {
        Self(whole << 16)
    }

    /// The whole part, rounded down.
    pub const fn int(self) -> i32 {
        self.0 >> 16
    }

    /// The whole part as an address in RAM.
    pub const fn address(self) -> u16 {
        self.int() as u16
    }

    /// Rounds toward zero, and saturates.
    pub fn from_f64(value: f64) -> Self {
        Self((value * 65536.0) as i32)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }
}

impl Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;

    /// Rounds down, and wraps.
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

impl Div for Fixed {
    type Output = Self;

    /// Rounds toward zero, and saturates.
    fn div(self, other: Self) -> Self {
        // The one quotient that reaches -32768 without saturating.
        if other == Self::ONE {
            return self;
        }
        let limit = i64::from(i32::MAX);
        let quotient = (i64::from(self.0) << 16).checked_div(i64::from(other.0));
        let overflow = if self.0 < 0 { -limit } else { limit };
        Self(quotient.unwrap_or(overflow).clamp(-limit, limit) as i32)
    }
}

impl Rem for Fixed {
    type Output = Self;

    /// Never negative, and 0 for a divisor of 0.
    fn rem(self, other: Self) -> Self {
        Self(i64::from(self.0).checked_rem_euclid(i64::from(other.0)).unwrap_or(0) as i32)
    }
}
