//! Numbers and strings that do not mean what they seem to.

use std::collections::HashSet;

use super::{Code, Finding};
use crate::cart::p8scii;
use crate::compiler::syntax::{Span, TokenKind};

pub fn find<'a>(code: &'a Code) -> impl Iterator<Item = Finding> + 'a {
    let allowed: HashSet<_> = code.allowed().collect();
    code.tokens.iter().filter_map(move |token| match token.kind {
        TokenKind::Number(value) if wraps(code.text(token.span)) => {
            let message = format!("this number wraps round to {}", value.to_f64());
            let finding = Finding::warning(token.span, message)
                .with_help("numbers run from -32768 to 32767.9999; write an address in hex");
            (!allowed.contains(code.text(token.span))).then_some(finding)
        }
        TokenKind::String => foreign_character(code, token.span),
        _ => None,
    })
}

fn wraps(literal: &[u8]) -> bool {
    let value = str::from_utf8(literal).ok().and_then(|literal| literal.parse::<f64>().ok());
    value.is_some_and(|value| value >= 32769.0)
}

/// The first character in a token that the console does not have.
pub fn foreign_character(code: &Code, token: Span) -> Option<Finding> {
    let &(at, character) =
        code.source.foreign_in(token.start as usize..token.end as usize).first()?;
    let lines_before =
        memchr::memchr_iter(b'\n', &code.source.text[token.start as usize..at]).count();
    let (start, end) = (at as u32, (at + character.len_utf8()) as u32);
    let span = Span { start, end, line: token.line + lines_before as u32 };
    let message = format!("{character:?} is not one of the console's characters");
    let help = match p8scii::from_char(character) {
        Some(code) => {
            format!("write {}, which ends in an invisible U+FE0F", p8scii::to_unicode(&[code]))
        }
        None => format!("it counts as {} others, and prints as them", character.len_utf8()),
    };
    Some(Finding::warning(span, message).with_help(help))
}
