//! LuaJIT allows a function 60 upvalues where PICO-8 allows 255, so the rest live in tables.

use std::collections::HashSet;

use crate::compiler::syntax::ast::{Chunk, LocalId};
use crate::compiler::walk::Node;

/// A function that captures more than this is cut down to `KEPT`, and tables for the rest.
const CAPTURE_LIMIT: usize = 44;
const KEPT: usize = 20;

#[derive(Default)]
pub(in crate::compiler) struct Spills {
    pub locals: HashSet<LocalId>,
    /// The most upvalues that the cart's own variables take in any function.
    pub most_captures: usize,
}

impl Spills {
    pub fn of(chunk: &Chunk) -> Self {
        let mut spills = Self::default();
        Node::Function(&chunk.main).walk(&mut |node| {
            if let Node::Function(function) = node {
                if function.captures.len() > CAPTURE_LIMIT {
                    // The oldest are spilled, as they share the fewest blocks, and so tables.
                    spills.locals.extend(&function.captures[..function.captures.len() - KEPT]);
                }
                let captures = function.captures.len().min(CAPTURE_LIMIT);
                spills.most_captures = spills.most_captures.max(captures);
            }
            true
        });
        spills
    }
}
