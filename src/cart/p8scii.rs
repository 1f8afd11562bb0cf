//! P8SCII, PICO-8's character set, and how its 256 characters are spelled in Unicode.

use std::sync::LazyLock;

/// Codes 0 to 31. Nul, tab, line feed and carriage return stand for themselves.
const CONTROLS: &str = "\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";
/// Codes 127 to 255.
const GLYPHS: &str = "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥\
    あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ\
    アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ◜◝";
/// The arrows and the O button, which PICO-8 knows only when [`EMOJI_SELECTOR`] follows.
const EMOJI: [u8; 5] = [131, 139, 142, 145, 148];
const EMOJI_SELECTOR: char = '\u{fe0f}';
/// PICO-8's clipboard spells the small capitals, `A` to `Z`, as these italics.
const ITALICS: std::ops::RangeInclusive<char> = '𝘢'..='𝘻';

static CHARACTERS: LazyLock<Vec<char>> =
    LazyLock::new(|| CONTROLS.chars().chain(' '..='~').chain(GLYPHS.chars()).collect());

/// Every character outside ASCII with its code, in order.
static CODES: LazyLock<Vec<(char, u8)>> = LazyLock::new(|| {
    let spelled = CHARACTERS.iter().copied().zip(0..=u8::MAX);
    let mut codes: Vec<_> = spelled.chain(ITALICS.zip(b'A'..)).collect();
    codes.retain(|(character, _)| !character.is_ascii());
    codes.sort_unstable();
    codes
});

/// The one character that looks like this code. It is a control character for 0, 9, 10 and 13.
pub fn to_char(code: u8) -> char {
    CHARACTERS[usize::from(code)]
}

/// The code that looks like this character, if there is one.
pub fn from_char(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    let index = CODES.binary_search_by_key(&character, |entry| entry.0).ok()?;
    Some(CODES[index].1)
}

/// As in PICO-8, a character outside the set becomes the bytes of its UTF-8.
pub fn from_unicode(text: &str) -> Vec<u8> {
    let mut codes = Vec::with_capacity(text.len());
    append_utf8(text.as_bytes(), &mut codes, &mut Vec::new());
    codes
}

/// Bytes that are not UTF-8 stay as they are, which is how early `.p8` files hold their glyphs.
/// `foreign` gets each character that is outside the set, with the place of its first byte.
pub(super) fn append_utf8(mut text: &[u8], codes: &mut Vec<u8>, foreign: &mut Vec<(usize, char)>) {
    loop {
        let ascii_blocks = text.chunks(32).take_while(|block| block.is_ascii());
        let mut ascii = ascii_blocks.map(<[u8]>::len).sum();
        ascii += text[ascii..].iter().take_while(|byte| byte.is_ascii()).count();
        codes.extend_from_slice(&text[..ascii]);
        text = &text[ascii..];
        let Some(&byte) = text.first() else { return };
        let (code, length) = leading_glyph(text).unwrap_or_else(|| {
            foreign.extend(leading_characters(text).next().map(|found| (codes.len(), found)));
            (byte, 1)
        });
        codes.push(code);
        text = &text[length..];
    }
}

fn leading_characters(text: &[u8]) -> std::str::Chars<'_> {
    const LONGEST_SPELLING: usize = 7;
    let start = text[..text.len().min(LONGEST_SPELLING)].utf8_chunks().next();
    start.map_or("", |start| start.valid()).chars()
}

/// The code that `text` starts with, and the length of its spelling.
fn leading_glyph(text: &[u8]) -> Option<(u8, usize)> {
    let mut characters = leading_characters(text);
    let character = characters.next()?;
    let code = from_char(character)?;
    if !EMOJI.contains(&code) {
        return Some((code, character.len_utf8()));
    }
    let selector = characters.next().filter(|&next| next == EMOJI_SELECTOR)?;
    Some((code, character.len_utf8() + selector.len_utf8()))
}

/// Text as a `.p8` file spells it, which [`from_unicode`] reads back.
pub fn to_unicode(codes: &[u8]) -> String {
    let mut text = String::with_capacity(codes.len());
    for &code in codes {
        text.push(to_char(code));
        if EMOJI.contains(&code) {
            text.push(EMOJI_SELECTOR);
        }
    }
    text
}

/// Text that is safe to show: one character for each code, and a space for a control character.
pub fn to_printable(codes: &[u8]) -> String {
    codes.iter().map(|&code| to_char(code)).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_survives_its_spelling() {
        let codes: Vec<u8> = (0..=255).collect();
        assert_eq!(CHARACTERS.len(), 256);
        assert_eq!(from_unicode(&to_unicode(&codes)), codes);
        assert_eq!(from_unicode("_ENV ❎🅾️あア◝𝘣"), b"_ENV \x97\x8e\x9a\xcc\xffB");
    }

    #[test]
    fn what_pico_8_does_not_know_stays_as_bytes() {
        assert_eq!(from_unicode("é⬇"), "é⬇".as_bytes());
        assert_eq!(from_unicode("♥\u{fe0f}"), b"\x87\xef\xb8\x8f");
        let mut codes = Vec::new();
        append_utf8(b"btn(\x8b)\xe2", &mut codes, &mut Vec::new());
        assert_eq!(codes, b"btn(\x8b)\xe2");
    }

    #[test]
    fn printable_text_has_no_control_character() {
        let text = to_printable(&(0..=255).collect::<Vec<u8>>());
        assert_eq!(text.chars().filter(|c| !c.is_control()).count(), 256);
    }
}
