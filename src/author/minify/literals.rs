//! The shortest spellings of numbers and strings.

use crate::compiler::syntax::{TokenKind, tokenize};
use crate::machine::Fixed;

/// It may start with a minus sign.
pub fn number(value: Fixed) -> Vec<u8> {
    let signed = decimal(-value).map(|digits| [b"-", &digits[..]].concat());
    decimal(value)
        .or(signed)
        .into_iter()
        .chain([hex(value)])
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

/// This never has a sign.
pub fn hex(value: Fixed) -> Vec<u8> {
    let (whole, fraction) = (value.address(), value.bits() as u16);
    format!("0x{whole:x}.{fraction:04x}").trim_end_matches('0').trim_end_matches('.').into()
}

/// A negative fraction may be read from a string otherwise than from code.
pub fn decimal_for_split(value: Fixed) -> Option<Vec<u8>> {
    if value == Fixed::from_int(value.int()) {
        Some(value.int().to_string().into())
    } else {
        decimal(value)
    }
}

/// Nothing, for a negative number.
fn decimal(value: Fixed) -> Option<Vec<u8>> {
    let mut spellings = (0..=6).filter(|_| value >= Fixed::ZERO).map(|places| {
        // Literals are rounded down as they are read.
        let scale = 10_f64.powi(places as i32);
        let digits = format!("{:.places$}", (value.to_f64() * scale).ceil() / scale);
        digits
            .strip_prefix("0.")
            .map_or(digits.clone(), |fraction| format!(".{fraction}"))
            .into_bytes()
    });
    spellings.find(|digits| Fixed::parse(digits) == Some(value))
}

pub fn string(value: &[u8]) -> Vec<u8> {
    let has = |part: &[u8]| memchr::memmem::find(value, part).is_some();
    // A line that starts so could be taken for an include, a tab or a section.
    let unsafe_parts: [&[u8]; 8] =
        [b"]]", b"[[", b"\r", b"\0", b"#include", b"\n_", b"\n--", b"\n<"];
    let may_be_long =
        !unsafe_parts.into_iter().any(has) && !value.starts_with(b"\n") && !value.ends_with(b"]");
    let long = may_be_long.then(|| [b"[[", value, b"]]"].concat());
    let quoted = [b'"', b'\''].map(|quote| quoted(value, quote));
    quoted.into_iter().chain(long).min_by_key(Vec::len).unwrap_or_default()
}

fn quoted(value: &[u8], quote: u8) -> Vec<u8> {
    let mut text = vec![quote];
    for (index, &byte) in value.iter().enumerate() {
        match byte {
            0 if value.get(index + 1).is_some_and(u8::is_ascii_digit) => text.extend(b"\\000"),
            0 => text.extend(b"\\0"),
            b'\n' => text.extend(b"\\n"),
            b'\r' => text.extend(b"\\r"),
            _ if byte == quote || byte == b'\\' => text.extend([b'\\', byte]),
            _ => text.push(byte),
        }
    }
    text.push(quote);
    text
}

/// Whether a key can be written after a dot.
pub fn is_name(key: &[u8]) -> bool {
    key.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && key.first().is_some_and(|first| !first.is_ascii_digit())
        && TokenKind::of_word(key) == TokenKind::Name
}

/// Whether two tokens would read as something else if they touched.
pub fn would_merge(first: &[u8], second: &[u8]) -> bool {
    let (Some(&end), Some(&start)) = (first.last(), second.first()) else { return false };
    if [end, start].iter().any(|code| b"(){},;\"'\n".contains(code)) {
        return false;
    }
    let is_number = matches!(first, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    // PICO-8 reads `1..x` and `0x` as malformed numbers.
    if is_number && start == b'.' || first == b"0" && b"xXbB".contains(&start) {
        return true;
    }
    let joined = [first, second].concat();
    !tokenize(&joined).is_ok_and(|tokens| tokens.len() == 3 && tokens[0].span.of(&joined) == first)
}
