//! The integration tests, in one binary.

mod display;
mod playing;
mod pty;
