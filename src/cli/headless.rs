//! `run --headless`: no screen and no pacing.

use super::{Outcome, RunArgs};
use crate::cart::Cart;

pub fn run(_cart: &Cart, _args: &RunArgs) -> Outcome {
    Ok(())
}
