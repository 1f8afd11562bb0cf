//! Frames to bytes and bytes to input, over any byte stream.
