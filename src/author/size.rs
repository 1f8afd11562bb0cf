//! A cart's size, as PICO-8 counts it.

use std::fmt;

use crate::cart::{MAX_CHARACTERS, MAX_COMPRESSED_BYTES, MAX_TOKENS, compressed_size};
use crate::compiler::syntax::ast::BinaryOp;
use crate::compiler::syntax::{Token, TokenKind as T, tokenize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub tokens: Measure,
    pub characters: Measure,
    pub compressed: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub name: &'static str,
    pub used: usize,
    pub limit: usize,
}

impl Size {
    pub fn of(code: &[u8]) -> Self {
        let measure = |name, used, limit| Measure { name, used, limit };
        Self {
            tokens: measure("tokens", token_count(code), MAX_TOKENS),
            characters: measure("characters", code.len(), MAX_CHARACTERS),
            compressed: measure("compressed", compressed_size(code), MAX_COMPRESSED_BYTES),
        }
    }

    pub fn measures(&self) -> [Measure; 3] {
        [self.tokens, self.characters, self.compressed]
    }

    pub fn fits(&self) -> bool {
        self.measures().iter().all(|measure| measure.used <= measure.limit)
    }
}

impl Measure {
    pub fn percent(&self) -> usize {
        self.used * 100 / self.limit
    }
}

/// A table, with a line for each measure.
impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for measure @ Measure { name, used, limit } in self.measures() {
            write!(out, "{name:<10} {used:>6} of {limit:>5} {:>4}%", measure.percent())?;
            if used > limit {
                write!(out, "  {} over PICO-8's limit", used - limit)?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Code that cannot be split into tokens has none.
pub(super) fn token_count(code: &[u8]) -> usize {
    tokenize(code).map_or(0, |tokens| token_costs(&tokens).iter().sum())
}

/// What each token counts as: 1, or 0.
pub(super) fn token_costs(tokens: &[Token]) -> Vec<usize> {
    let is_free = |kind| {
        is_closer(kind)
            || matches!(
                kind,
                T::Comma | T::Dot | T::Colon | T::DoubleColon | T::Local | T::EndOfSource
            )
    };
    let mut costs: Vec<_> = tokens.iter().map(|token| usize::from(!is_free(token.kind))).collect();
    for (index, [before, sign, number]) in tokens.array_windows().enumerate() {
        // A sign that touches its number, and cannot be an operator, is part of that number.
        if matches!(
            (sign.kind, number.kind),
            (T::Binary(BinaryOp::Subtract) | T::Tilde, T::Number(_))
        ) && sign.span.end == number.span.start
            && !is_closer(before.kind)
            && !matches!(before.kind, T::Name | T::Number(_) | T::String)
        {
            costs[index + 1] = 0;
        }
    }
    costs
}

fn is_closer(kind: T) -> bool {
    matches!(kind, T::CloseParen | T::CloseBracket | T::CloseBrace | T::Semicolon | T::End)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_counted_as_pico_8_counts_them() {
        let cases = [
            ("local a,b=1,'x' -- note", 5),
            ("function t.f() end", 4),
            ("x=-1 y=x-1 z=- 1", 12),
            ("t={a[1];~2}", 8),
            ("::top:: ?x..y goto top", 7),
        ];
        for (code, tokens) in cases {
            assert_eq!(Size::of(code.as_bytes()).tokens.used, tokens, "{code}");
        }
    }

    #[test]
    fn the_table_says_how_far_over_a_cart_is() {
        let size = Size::of("f()".repeat(4100).as_bytes());
        assert!(!size.fits());
        assert!(size.to_string().starts_with("tokens       8200 of  8192  100%  8 over"));
    }
}
