//! What is known about a number before the cart runs.

use crate::machine::Fixed;

/// Bounds on a value. They may pass what 16.16 holds, while a wrap is still owed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    /// It is a multiple of 2 to the minus this.
    pub fraction_bits: u32,
}

impl Range {
    pub const ANY: Self = Self::fractions(-32768.0, 32768.0 - 1.0 / 65536.0);
    pub const ANY_WHOLE: Self = Self::whole(-32768.0, 32767.0);

    pub const fn whole(min: f64, max: f64) -> Self {
        Self { min, max, fraction_bits: 0 }
    }

    pub const fn fractions(min: f64, max: f64) -> Self {
        Self { min, max, fraction_bits: 16 }
    }

    pub(super) fn exactly(value: Fixed) -> Self {
        let fraction_bits = 16_u32.saturating_sub(value.bits().trailing_zeros());
        Self { min: value.to_f64(), max: value.to_f64(), fraction_bits }
    }

    pub(super) fn is_whole(self) -> bool {
        self.fraction_bits == 0
    }

    pub(super) fn fits(self) -> bool {
        self.min >= Self::ANY.min && self.max <= Self::ANY.max
    }

    pub(super) fn magnitude(self) -> f64 {
        self.max.max(-self.min)
    }

    /// The range after wrapping.
    pub(super) fn wrapped(self) -> Self {
        if self.fits() { self } else { Self::any_with(self.fraction_bits) }
    }

    pub(super) fn any_with(fraction_bits: u32) -> Self {
        Self { fraction_bits, ..if fraction_bits == 0 { Self::ANY_WHOLE } else { Self::ANY } }
    }

    pub(super) fn with_bounds(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    pub(super) fn union(self, other: Self) -> Self {
        self.combine(other, self.min.min(other.min), self.max.max(other.max))
    }

    pub(super) fn lesser(self, other: Self) -> Self {
        self.combine(other, self.min.min(other.min), self.max.min(other.max))
    }

    pub(super) fn greater(self, other: Self) -> Self {
        self.combine(other, self.min.max(other.min), self.max.max(other.max))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        self.combine(other, self.min + other.min, self.max + other.max)
    }

    pub(super) fn negated(self) -> Self {
        self.with_bounds(-self.max, -self.min)
    }

    /// The exact product, which may have up to 32 bits of fraction.
    pub(super) fn times(self, other: Self) -> Self {
        let corners = [
            self.min * other.min,
            self.min * other.max,
            self.max * other.min,
            self.max * other.max,
        ];
        let (min, max) = (
            corners.into_iter().fold(f64::MAX, f64::min),
            corners.into_iter().fold(f64::MIN, f64::max),
        );
        Self { min, max, fraction_bits: self.fraction_bits + other.fraction_bits }
    }

    /// After rounding down to a multiple of 2 to the minus `fraction_bits`.
    pub(super) fn floored(self, fraction_bits: u32) -> Self {
        let scale = f64::from(1 << fraction_bits);
        let floor = |value: f64| (value * scale).floor() / scale;
        let fraction_bits = fraction_bits.min(self.fraction_bits);
        Self { min: floor(self.min), max: floor(self.max), fraction_bits }
    }

    fn combine(self, other: Self, min: f64, max: f64) -> Self {
        Self { min, max, fraction_bits: self.fraction_bits.max(other.fraction_bits) }
    }
}
