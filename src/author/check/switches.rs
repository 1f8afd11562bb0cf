//! Globals that are only asked whether they are there, as in `if debug then` and `size or 2`.

use std::collections::HashMap;

use crate::compiler::syntax::ast::*;
use crate::compiler::walk::Node;

/// For each global, how many of its reads are such tests.
pub fn count_tests<'a>(chunk: &Chunk<'a>) -> HashMap<&'a [u8], usize> {
    let mut counts = HashMap::new();
    let mut note = |test: &Expr<'a>| {
        if let Some(name) = deciding_global(test) {
            *counts.entry(name).or_default() += 1;
        }
    };
    Node::Function(&chunk.main).walk(&mut |node| {
        match node {
            Node::Statement(Statement { kind: StatementKind::If(branches, _), .. }) => {
                branches.iter().for_each(|(test, _)| note(test));
            }
            Node::Expr(Expr::Unary(UnaryOp::Not, test)) => note(test),
            Node::Expr(Expr::Chain(first, operations)) => {
                let mut left = Some(&**first);
                for Operation { op, operand, .. } in operations {
                    let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
                    if is_logic(*op) || is_equality && matches!(operand, Expr::Nil) {
                        left.into_iter().for_each(&mut note);
                    }
                    left = is_logic(*op).then_some(operand);
                }
            }
            _ => {}
        }
        true
    });
    counts
}

fn is_logic(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or)
}

/// The global that a test is, or that it ends with.
fn deciding_global<'a>(test: &Expr<'a>) -> Option<&'a [u8]> {
    match test {
        Expr::Variable(Variable::Global { name, .. }) => Some(name),
        Expr::Paren(inner) => deciding_global(inner),
        Expr::Chain(_, operations) => {
            deciding_global(&operations.last().filter(|last| is_logic(last.op))?.operand)
        }
        _ => None,
    }
}
