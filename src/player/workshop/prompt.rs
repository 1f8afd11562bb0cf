//! A line of Lua being typed, and running it in the cart.

use crate::author::SHOW_VALUE;
use crate::cart::p8scii;
use crate::compiler::syntax;
use crate::runtime::Console;
use crate::terminal::{Chord, Key, KeyEvent};

/// A line may take ten seconds of PICO-8's CPU, which is a moment of ours.
const PATIENCE_TICKS: u32 = 600;
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub struct Prompt {
    pub is_open: bool,
    /// The line, on each side of the cursor.
    pub before: String,
    pub after: String,
    history: Vec<String>,
    /// How many lines back in the history this one is.
    recalled: usize,
}

impl Prompt {
    /// Gives the line, when Enter ends one.
    pub fn key(&mut self, event: &KeyEvent) -> Option<String> {
        match event.key {
            Key::Enter => return self.finish(),
            Key::Escape => self.is_open = false,
            Key::Backspace => _ = self.before.pop(),
            Key::Delete => _ = self.take_next(),
            Key::Left => self.after.insert_str(0, &String::from_iter(self.before.pop())),
            Key::Right => {
                let next = self.take_next();
                self.before.extend(next);
            }
            Key::Home => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            Key::End => self.before += &std::mem::take(&mut self.after),
            Key::Up => self.recall(self.history.len().min(self.recalled + 1)),
            Key::Down => self.recall(self.recalled.saturating_sub(1)),
            _ if event.chord() == Chord::control('u') => self.before.clear(),
            _ => self.insert(&String::from_iter(event.text)),
        }
        None
    }

    pub fn insert(&mut self, text: &str) {
        let room = LONGEST_LINE.saturating_sub(self.before.len() + self.after.len());
        self.before += &text[..text.floor_char_boundary(room)].replace(char::is_control, " ");
    }

    fn take_next(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back;
        self.before = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
        self.after.clear();
    }

    fn finish(&mut self) -> Option<String> {
        let line = Some(format!("{}{}", self.before, self.after))
            .filter(|line| !line.trim().is_empty())?;
        self.history.push(line.clone());
        self.history.dedup();
        self.recall(0);
        Some(line)
    }
}

/// The line's values, with tables opened up, or else its error.
pub fn evaluate(console: &mut Console, line: &str) -> String {
    let is_expression = syntax::parse(&p8scii::from_unicode(&format!("f({line}\n)"))).is_ok();
    let showing = format!(
        "(function(values) {SHOW_VALUE} for i=1,values.n do values[i]=show(values[i],0) end \
         return unpack(values) end)(pack({line}\n))"
    );
    let outcome = console.eval(if is_expression { &showing } else { line }, PATIENCE_TICKS);
    outcome.unwrap_or_else(|error| format!("error: {}", error.message))
}
