//! The integration tests, in one binary.

mod display;
mod editing;
mod playing;
mod pty;
mod saving;
