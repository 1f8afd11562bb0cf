//! `print`: the fonts and the P8SCII control codes.
