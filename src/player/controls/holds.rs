//! Which keys are down: known where the terminal reports releases, and inferred where it does not.

use std::time::{Duration, Instant};

use super::key_repeat::{KeyRepeat, Verdict};
use crate::machine::Button;
use crate::player::event::{Key, KeyEvent, Modifiers, Motion};

/// Keys pressed this close together are meant together.
const CHORD: Duration = Duration::from_millis(80);
/// How long a direction outlasts a turn, which leaves time for a diagonal dash.
const TURN: Duration = Duration::from_millis(200);
/// How long a key outlasts the one that silenced its repeats: longer than any usual repeat delay.
const CARRY: Duration = Duration::from_millis(750);
/// The same for a direction after O or X: enough to hop onto a step, and not to cross it.
const JUMP: Duration = Duration::from_millis(330);
/// The same for O or X that was repeating, so that fire goes on between dodges.
const FIRE_LATCH: Duration = Duration::from_millis(1100);
/// Three frames at 30 fps, where a quick finger is down for two.
const SHORT_TAP: Duration = Duration::from_millis(95);
/// As near to a full jump as can be, within twice a quick finger's 60 ms.
const ACTION_TAP: Duration = Duration::from_millis(115);
/// A direction that was pressed this long before O or X is taken to be still down.
const RUN_UP: Duration = Duration::from_millis(350);
const MOST_KEYS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HoldStyle {
    /// A tap is short, and a direction goes on for a little after a jump.
    #[default]
    Auto,
    /// A key is held until it would have repeated, so a hold never stutters.
    Long,
    /// Every tap is short, and no key prolongs another.
    Short,
    /// A direction stays until another, or the stop key.
    Sticky,
}

/// A player, counted from 0, and their button.
pub type Role = (usize, Button);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// Its release will be reported.
    Reported,
    /// Pressed, and not yet repeating.
    Tapped,
    Doubtful,
    Repeating,
    /// It was repeating, or part of a chord, until another key took over.
    Silenced,
}

pub struct Hold {
    pub key: Key,
    pub role: Option<Role>,
    evidence: Evidence,
    heard: Instant,
    until: Option<Instant>,
}

impl Hold {
    pub fn is_guess(&self) -> bool {
        !matches!(self.evidence, Evidence::Reported | Evidence::Repeating)
    }
}

#[derive(Default)]
pub struct Holds {
    pub style: HoldStyle,
    pub key_repeat: KeyRepeat,
    pub down: Vec<Hold>,
    /// Each new press of a button, until it is taken.
    pub presses: Vec<Role>,
    /// Whether the cart would take a direction that comes down again for a further step.
    pub counts_presses: bool,
    /// The last direction that was tapped, after any that was tapped with it.
    run: Vec<(Key, Role, Instant)>,
}

impl Holds {
    pub fn hear(&mut self, event: &KeyEvent, role: Option<Role>, now: Instant) {
        self.expire(now);
        let key = event.key;
        let (evidence, lasts) = match event.motion {
            Motion::Release => return self.down.retain(|hold| hold.key != key),
            Motion::Repeat => return,
            // win32-input-mode reports a repeat as another press.
            Motion::Press if self.evidence(key) == Some(Evidence::Reported) => return,
            Motion::Press => (Evidence::Reported, None),
            Motion::Stroke => {
                let verdict = self.key_repeat.hear(key, now);
                role.inspect(|&role| self.follow_run(key, role, verdict, now));
                match verdict {
                    Verdict::Repeat => (Evidence::Repeating, Some(self.key_repeat.patience())),
                    Verdict::Doubtful if self.evidence(key).is_some() => {
                        (Evidence::Doubtful, Some(self.key_repeat.next_repeat()))
                    }
                    Verdict::Doubtful | Verdict::Tap => {
                        let is_shifted = event.modifiers.contains(Modifiers::SHIFT);
                        (Evidence::Tapped, Some(self.tap_length(role, is_shifted)))
                    }
                }
            }
        };
        let was_doubtful = self.evidence(key) == Some(Evidence::Doubtful);
        let taps = match evidence {
            Evidence::Reported | Evidence::Tapped => 1 + usize::from(was_doubtful),
            _ => 0,
        };
        self.presses.extend(std::iter::repeat_n(role, taps).flatten());
        self.down.retain(|hold| hold.key != key);
        if let Some(lasts) = lasts {
            self.silence_others(role, evidence != Evidence::Tapped, now + lasts, now);
        }
        if self.down.len() < MOST_KEYS {
            let until = lasts.map(|lasts| now + lasts);
            self.down.push(Hold { key, role, evidence, heard: now, until });
        }
    }

    /// Lets go of the keys whose time is up.
    pub fn expire(&mut self, now: Instant) {
        let tap_length = self.tap_length(None, false);
        let is_sticky = self.style == HoldStyle::Sticky;
        let is_over = |hold: &Hold| hold.until.is_some_and(|until| until < now);
        for hold in self.down.iter_mut().filter(|hold| is_over(hold)) {
            if hold.evidence == Evidence::Doubtful {
                // No repeat followed, so it was a tap after all.
                self.presses.extend(hold.role);
                (hold.evidence, hold.until) = (Evidence::Tapped, Some(hold.heard + tap_length));
            } else if is_sticky && hold.role.is_some_and(|(_, button)| axis(button).is_some()) {
                (hold.evidence, hold.until) = (Evidence::Silenced, None);
            }
        }
        self.down.retain(|hold| !is_over(hold));
    }

    /// Lets go of every key that is held by inference.
    pub fn stop(&mut self) {
        self.run.clear();
        self.down.retain(|hold| hold.evidence == Evidence::Reported);
    }

    fn evidence(&self, key: Key) -> Option<Evidence> {
        self.down.iter().find(|hold| hold.key == key).map(|hold| hold.evidence)
    }

    fn tap_length(&self, role: Option<Role>, is_shifted: bool) -> Duration {
        let is_action = role.is_some_and(|(_, button)| axis(button).is_none());
        match self.style {
            HoldStyle::Auto | HoldStyle::Short if is_action && is_shifted => CARRY,
            HoldStyle::Auto if is_action => ACTION_TAP,
            HoldStyle::Auto | HoldStyle::Short => SHORT_TAP,
            HoldStyle::Long | HoldStyle::Sticky => self.key_repeat.first_repeat(),
        }
    }

    /// A short tap ends before its key could repeat. This puts it down again on a sign that it was
    /// held: a jump soon after it, or repeats of the direction that was pressed with it.
    fn follow_run(&mut self, key: Key, role: Role, verdict: Verdict, now: Instant) {
        let last = self.run.last().copied().filter(|&(_, (player, _), _)| player == role.0);
        let within = |time| last.is_some_and(|(.., at)| now <= at + time);
        let is_same = last.is_some_and(|(last, ..)| last == key);
        let was_held = match (axis(role.1), verdict) {
            (None, _) => within(RUN_UP),
            (Some(_), Verdict::Doubtful) if is_same => return,
            (Some(_), Verdict::Repeat) => {
                is_same
                    && within(self.key_repeat.first_repeat() + 2 * self.key_repeat.next_repeat())
            }
            (way, _) => {
                let is_chord = within(CHORD);
                self.run.retain(|&(_, (_, button), _)| is_chord && axis(button) != way);
                return self.run.push((key, role, now));
            }
        };
        if was_held && self.style == HoldStyle::Auto && !self.counts_presses {
            for (other, role, heard) in std::mem::take(&mut self.run) {
                if other != key && self.evidence(other).is_none() {
                    let (role, evidence, until) = (Some(role), Evidence::Silenced, Some(now));
                    self.down.push(Hold { key: other, role, evidence, heard, until });
                }
            }
        }
    }

    /// Older keys will never repeat again, held or not, so this decides how long each goes on.
    fn silence_others(
        &mut self,
        role: Option<Role>,
        is_repeat: bool,
        until: Instant,
        now: Instant,
    ) {
        let (style, is_sticky) = (self.style, self.style == HoldStyle::Sticky);
        if style == HoldStyle::Short {
            return;
        }
        self.down.retain_mut(|hold| {
            let inferred = hold.role.filter(|_| hold.evidence != Evidence::Reported);
            let Some((owner, held)) = inferred else { return true };
            if hold.evidence == Evidence::Doubtful {
                self.presses.push((owner, held));
                hold.evidence = Evidence::Tapped;
            }
            let own_button = role.filter(|&(player, _)| player == owner).map(|(_, button)| button);
            let axes = axis(held).zip(own_button.and_then(axis));
            let is_chord = hold.evidence == Evidence::Tapped && now <= hold.heard + CHORD;
            let is_tap = hold.evidence == Evidence::Tapped;
            let was_held = !is_tap || is_chord;
            match axes {
                Some((old, new)) if old == new => return false,
                Some(_) if !is_chord && !is_repeat => {
                    let sooner = hold.until.filter(|&old| !was_held && old < now + TURN);
                    let ends = sooner.unwrap_or(now + TURN);
                    (hold.evidence, hold.until) = (Evidence::Tapped, Some(ends));
                    return !is_sticky;
                }
                _ if is_tap && style == HoldStyle::Auto && axis(held).is_none() => return true,
                _ if was_held => hold.evidence = Evidence::Silenced,
                // A jump may come before a run's first repeat.
                None if own_button.is_some() && axis(held).is_some() => {}
                _ => return true,
            }
            let carried = match (own_button.map(axis), axis(held)) {
                _ if axes.is_some() || is_repeat => until,
                _ if style != HoldStyle::Auto => now + CARRY,
                (Some(None), Some(_)) => now + JUMP,
                // It was pressed with another player's key, and may be no more than a tap.
                _ if is_tap => until,
                (Some(Some(_)), None) => now + FIRE_LATCH,
                _ => now + CARRY,
            };
            // Keys that are held together are let go together.
            let follows = is_repeat && own_button.is_some();
            hold.until = hold.until.map(|old| if follows { carried } else { old.max(carried) });
            true
        });
    }
}

/// 0 across and 1 up and down; nothing for O and X.
fn axis(button: Button) -> Option<u8> {
    Some(button as u8 / 2).filter(|&axis| axis < 2)
}
