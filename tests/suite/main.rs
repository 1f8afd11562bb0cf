//! The integration tests, in one binary.

mod display;
