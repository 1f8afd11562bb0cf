//! What `btn`, `btnp` and the mouse and keyboard read: input, sampled once a cart frame.

#[derive(Default)]
pub struct Buttons {}
