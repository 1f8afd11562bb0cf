//! Numbers as text, both ways.

use std::fmt;

use super::Fixed;

impl Fixed {
    /// Reads a decimal, `0x` or `0b` numeral, with any sign and surrounding space.
    /// Bits that do not fit are dropped at both ends.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (negative, unsigned) = split_sign(text.trim_ascii());
        let magnitude = match unsigned {
            [b'0', b'x' | b'X', digits @ ..] => parse_bits(digits, 4)?,
            [b'0', b'b' | b'B', digits @ ..] => parse_bits(digits, 1)?,
            [b'0'..=b'9' | b'.', ..] => {
                let value: f64 = str::from_utf8(unsigned).ok()?.parse().ok()?;
                Self::from_bits((value * 65536.0) as i64 as i32)
            }
            _ => return None,
        };
        Some(if negative { -magnitude } else { magnitude })
    }

    /// `tonum`, whose flags are 1 for bare hexadecimal, 2 for raw bits and 4 for 0 on failure.
    pub fn parse_with_flags(text: &[u8], flags: i32) -> Option<Self> {
        let (is_hex, is_raw, never_fails) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
        if is_hex {
            let value = fold_digits(text, 16);
            Some(if is_raw { Self::from_bits(value) } else { Self::from_int(value) })
        } else if is_raw {
            let (negative, unsigned) = split_sign(text.trim_ascii_start());
            let length = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let magnitude = Self::from_bits(fold_digits(&unsigned[..length], 10));
            Some(if negative { -magnitude } else { magnitude })
        } else {
            Self::parse(text).or(never_fails.then_some(Self::ZERO))
        }
    }

    /// `tostr`, whose flags are 1 for hexadecimal and 2 for raw bits.
    pub fn with_flags(self, flags: i32) -> impl fmt::Display {
        let bits = self.bits();
        fmt::from_fn(move |out| match flags & 3 {
            0 => write!(out, "{self}"),
            1 => write!(out, "0x{:04x}.{:04x}", (bits >> 16) as u16, bits as u16),
            2 => write!(out, "{bits}"),
            _ => write!(out, "0x{bits:08x}"),
        })
    }
}

impl fmt::Display for Fixed {
    /// At most four decimals, rounded half up. PICO-8 never rounds up to 0.0001, and keeps the
    /// sign of what it rounds to 0.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let magnitude = self.bits().unsigned_abs();
        let scaled = (magnitude & 0xffff) * 10_000;
        let rounded = if scaled >> 16 == 0 { 0 } else { (scaled + 0x8000) >> 16 };
        let sign = if self.bits() < 0 { "-" } else { "" };
        write!(out, "{sign}{}", (magnitude >> 16) + rounded / 10_000)?;
        let (mut decimals, mut width) = (rounded % 10_000, 4);
        if decimals == 0 {
            return Ok(());
        }
        while decimals % 10 == 0 {
            (decimals, width) = (decimals / 10, width - 1);
        }
        write!(out, ".{decimals:0width$}")
    }
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// Wraps, and counts anything that is not a digit as 0.
fn fold_digits(digits: &[u8], radix: u32) -> i32 {
    let value = |byte: &u8| char::from(*byte).to_digit(radix).unwrap_or(0);
    digits.iter().fold(0_u32, |sum, byte| sum.wrapping_mul(radix).wrapping_add(value(byte))) as i32
}

fn parse_bits(text: &[u8], bits_per_digit: usize) -> Option<Fixed> {
    let radix = 1 << bits_per_digit;
    let mut halves = text.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (halves.next()?, halves.next().unwrap_or_default());
    let all_digits = whole.iter().chain(fraction).all(|&byte| char::from(byte).is_digit(radix));
    let fraction = &fraction[..fraction.len().min(16 / bits_per_digit)];
    let fraction_bits = fold_digits(fraction, radix) << (16 - fraction.len() * bits_per_digit);
    (all_digits && !text.is_empty())
        .then(|| Fixed::from_bits(fold_digits(whole, radix) << 16 | fraction_bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_truncate_and_wrap() {
        let cases: [(&str, u32); 9] = [
            ("0.1", 0x1999),
            ("-0.1", 0xffff_e667),
            (" +3 ", 0x3_0000),
            ("32768", 0x8000_0000),
            ("1e3", 0x3e8_0000),
            ("0x1.8", 0x1_8000),
            ("0x.00018", 1),
            ("0X12345", 0x2345_0000),
            ("0b101.01", 0x5_4000),
        ];
        for (text, bits) in cases {
            assert_eq!(
                Fixed::parse(text.as_bytes()),
                Some(Fixed::from_bits(bits as i32)),
                "{text}"
            );
        }
        for text in ["", ".", "-", "--3", "- 3", "12px", "0x", "0xg", "0b2", "inf", "nan", "1.2.3"]
        {
            assert_eq!(Fixed::parse(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn text_has_at_most_four_decimals() {
        let cases = [(6, "0"), (7, "0.0001"), (-6, "-0"), (0x800, "0.0313"), (0x1_8000, "1.5")];
        for (bits, text) in cases {
            assert_eq!(Fixed::from_bits(bits).to_string(), text);
        }
        assert_eq!(Fixed::MAX.to_string(), "32768");
        assert_eq!(Fixed::MIN.to_string(), "-32768");
    }
}
