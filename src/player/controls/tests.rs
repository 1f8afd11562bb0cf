//! Types as a real keyboard does, and watches the buttons that a 30 fps cart would see.

use std::ops::Range;

use super::*;
use crate::player::event::Modifiers;
use crate::player::settings::{KeyAction, Settings};

/// Delays and intervals, in milliseconds.
const KEYBOARDS: [(u64, u64); 5] = [(250, 33), (500, 30), (500, 90), (600, 40), (660, 40)];
const LENGTH: u64 = 8000;

/// Each key, and the milliseconds for which it is down.
type Fingers<'a> = &'a [(&'a str, Range<u64>)];

/// What each frame saw, by its time.
struct Seen(Vec<(u64, Input)>);

/// With no keyboard's times, releases are reported.
fn play(keyboard: Option<(u64, u64)>, style: HoldStyle, fingers: Fingers) -> Seen {
    let (start, bindings) = (Instant::now(), Settings::default().bindings);
    let (mut controls, mut seen, mut tick) = (Controls::default(), Vec::new(), 0);
    for time in 0..LENGTH {
        let now = start + Duration::from_millis(time);
        let newest = fingers.iter().map(|(_, down)| down.start).filter(|&at| at <= time).max();
        for (name, down) in fingers {
            let repeats = |(delay, interval)| {
                let since = time.checked_sub(down.start + delay);
                newest == Some(down.start) && since.is_some_and(|since| since % interval == 0)
            };
            let motion = match keyboard {
                None if time == down.start => Motion::Press,
                None if time == down.end => Motion::Release,
                Some(times) if time == down.start || time < down.end && repeats(times) => {
                    Motion::Stroke
                }
                _ => continue,
            };
            let event = KeyEvent::new(name.parse().unwrap(), Modifiers::NONE, motion);
            match bindings.action(&event) {
                Some(KeyAction::Button(player, button)) => {
                    controls.key(&event, Some((player, button)), style, now);
                }
                _ => controls.stop(),
            }
        }
        if time * 60 >= tick * 1000 {
            let mut input = Input::default();
            controls.sample(&mut input, 0..PLAYERS, 2, now);
            seen.extend((tick % 2 == 0).then_some((time, input)));
            tick += 1;
        }
    }
    Seen(seen)
}

impl Seen {
    /// The stretches of time for which a button was down.
    fn spans(&self, player: usize, button: Button) -> Vec<Range<u64>> {
        let is_down = |(_, input): &(u64, Input)| input.pads[player].held & button.mask() != 0;
        let runs = self.0.chunk_by(|a, b| is_down(a) == is_down(b)).filter(|run| is_down(&run[0]));
        runs.map(|run| run[0].0..run[run.len() - 1].0).collect()
    }

    /// Checks that a button was down just once, over all of `down`, and up again by `up`.
    #[track_caller]
    fn assert_held(&self, player: usize, button: Button, down: Range<u64>, up: u64) {
        let spans = self.spans(player, button);
        let fits = |span: &Range<u64>| {
            span.start <= down.start + 34 && (down.end - 34..=up).contains(&span.end)
        };
        assert!(spans.len() == 1 && fits(&spans[0]), "{button:?} was down for {spans:?}");
    }

    fn frames(&self, button: Button) -> usize {
        self.0.iter().filter(|(_, input)| input.pads[0].held & button.mask() != 0).count()
    }

    /// The buttons in the first frame that had X.
    fn dash(&self) -> u8 {
        let mut held = self.0.iter().map(|(_, input)| input.pads[0].held);
        held.find(|held| held & Button::X.mask() != 0).unwrap() & !Button::X.mask()
    }

    /// Whether `btnp` was ever free to repeat.
    fn could_repeat(&self) -> bool {
        self.0.iter().any(|(_, input)| input.pads[0].held & !input.pads[0].guessed != 0)
    }
}

fn on_every_keyboard(fingers: Fingers) -> impl Iterator<Item = Seen> {
    in_style(HoldStyle::Long, fingers)
}

fn in_style(style: HoldStyle, fingers: Fingers) -> impl Iterator<Item = Seen> {
    KEYBOARDS.map(|times| play(Some(times), style, fingers)).into_iter()
}

#[test]
fn with_releases_buttons_are_exact_and_the_shortest_tap_is_seen() {
    let seen =
        play(None, HoldStyle::Auto, &[("right", 100..900), ("z", 305..307), ("z", 310..312)]);
    seen.assert_held(0, Button::Right, 100..900, 934);
    assert_eq!(seen.spans(0, Button::O).len(), 2);
}

#[test]
fn a_tap_is_one_menu_step_at_any_pace() {
    for pace in (140..=900).step_by(10) {
        let taps: Vec<_> = (0..6).map(|count| ("down", count * pace..count * pace + 70)).collect();
        for seen in on_every_keyboard(&taps).chain(in_style(HoldStyle::Auto, &taps)) {
            assert_eq!(seen.spans(0, Button::Down).len(), 6, "at {pace} ms");
            assert!(!seen.could_repeat());
        }
    }
}

#[test]
fn a_hold_does_not_stutter_and_ends_soon() {
    for seen in on_every_keyboard(&[("right", 0..2000), ("x", 3000..5000)]) {
        seen.assert_held(0, Button::Right, 0..2000, 2150);
        seen.assert_held(0, Button::X, 3000..5000, 5150);
        assert!(seen.could_repeat());
    }
}

#[test]
fn an_unusual_keyboard_is_learned_from_one_hold() {
    for times in [(180, 20), (400, 50), (900, 100)] {
        let fingers = [("left", 0..2000), ("right", 3000..5000), ("up", 6000..6050)];
        let seen = play(Some(times), HoldStyle::Long, &fingers);
        seen.assert_held(0, Button::Right, 3000..5000, 5150);
        seen.assert_held(0, Button::Up, 6000..6050, 6050 + times.0);
    }
}

#[test]
fn a_run_goes_on_through_jumps() {
    for first_jump in [40, 200, 1000] {
        let jumps = [0, 700, 1400].map(|after| ("z", first_jump + after..first_jump + after + 90));
        let landing = first_jump + 2100;
        for seen in on_every_keyboard(&[&[("right", 0..landing)], &jumps[..]].concat()) {
            seen.assert_held(0, Button::Right, 0..landing, landing + 100);
            assert_eq!(seen.spans(0, Button::O).len(), 3);
        }
    }
}

#[test]
fn a_direction_ends_its_opposite_at_once_and_a_turn_soon() {
    let fingers = [("right", 0..1000), ("left", 1000..2000), ("up", 2000..3000)];
    for seen in on_every_keyboard(&fingers) {
        seen.assert_held(0, Button::Right, 0..1000, 1000);
        seen.assert_held(0, Button::Left, 1000..2000, 2200);
    }
}

#[test]
fn two_directions_pressed_together_are_a_diagonal() {
    for seen in on_every_keyboard(&[("right", 0..2000), ("up", 30..2000)]) {
        seen.assert_held(0, Button::Right, 0..2000, 2150);
        seen.assert_held(0, Button::Up, 30..2000, 2150);
    }
}

#[test]
fn one_players_key_does_not_stop_the_other_player() {
    for seen in on_every_keyboard(&[("right", 0..3000), ("s", 1000..3000)]) {
        seen.assert_held(0, Button::Right, 0..3000, 3150);
        seen.assert_held(1, Button::Left, 1000..3000, 3150);
    }
}

#[test]
fn sticky_directions_wait_for_the_stop_key_and_short_taps_are_short() {
    let fingers = [("right", 0..50), ("z", 2000..2050), ("space", 4000..4050)];
    let sticky = play(Some(KEYBOARDS[0]), HoldStyle::Sticky, &fingers);
    sticky.assert_held(0, Button::Right, 0..4000, 4000);
    let short = play(Some(KEYBOARDS[0]), HoldStyle::Short, &fingers);
    short.assert_held(0, Button::Right, 0..100, 134);
}

#[test]
fn a_guessed_tap_lasts_at_most_twice_as_long_as_a_real_one() {
    for (key, button) in [("right", Button::Right), ("z", Button::O), ("x", Button::X)] {
        for start in (100..134).step_by(3) {
            let tap = [(key, start..start + 67)];
            let exact = play(None, HoldStyle::Auto, &tap).frames(button);
            let guessed = play(Some(KEYBOARDS[1]), HoldStyle::Auto, &tap).frames(button);
            assert!((exact..=2 * exact).contains(&guessed), "{key}: {guessed} for {exact}");
        }
    }
}

/// At 2 pixels a frame, a step that is two tiles wide and one away takes 6 to 15 frames.
#[test]
fn a_jump_just_after_a_direction_lands_on_the_next_step() {
    for jump in (0..=300).step_by(50) {
        for seen in in_style(HoldStyle::Auto, &[("right", 0..450), ("z", jump + 1..jump + 90)]) {
            assert!((9..=14).contains(&seen.frames(Button::Right)), "jumping at {jump} ms");
        }
    }
}

#[test]
fn a_dash_goes_the_way_that_is_held() {
    let [right, up] = [Button::Right, Button::Up].map(Button::mask);
    let dash = |fingers: Fingers| play(Some(KEYBOARDS[1]), HoldStyle::Auto, fingers).dash();
    assert_eq!(dash(&[("right", 0..900), ("up", 1000..1300), ("x", 1010..1090)]), up);
    assert_eq!(dash(&[("right", 0..300), ("up", 400..700), ("x", 500..590)]), up);
    assert_eq!(dash(&[("right", 0..600), ("up", 20..600), ("x", 270..350)]), right | up);
    assert_eq!(dash(&[("right", 0..1500), ("up", 1000..1500), ("x", 1080..1150)]), right | up);
}

#[test]
fn a_held_diagonal_comes_back_when_it_repeats() {
    for seen in in_style(HoldStyle::Auto, &[("right", 0..2000), ("up", 30..2000)]) {
        let last = seen.spans(0, Button::Right).pop().unwrap();
        assert!(last.start < 800 && (1900..2150).contains(&last.end), "{last:?}");
    }
}

#[test]
fn fire_goes_on_between_dodges_and_shift_makes_a_long_press() {
    let fingers = [("x", 0..3000), ("left", 1000..1060), ("right", 2000..2060)];
    for seen in in_style(HoldStyle::Auto, &fingers) {
        let last = seen.spans(0, Button::X).pop().unwrap();
        assert!(last.start < 700 && (3000..3150).contains(&last.end), "{last:?}");
    }
    let (mut controls, mut input, now) = (Controls::default(), Input::default(), Instant::now());
    let shifted = KeyEvent::new(Key::Char('z'), Modifiers::SHIFT, Motion::Stroke);
    controls.key(&shifted, Some((0, Button::O)), HoldStyle::Auto, now);
    controls.sample(&mut Input::default(), 0..1, 1, now);
    controls.sample(&mut input, 0..1, 1, now + Duration::from_millis(600));
    assert_eq!(input.pads[0].held, Button::O.mask());
}

#[test]
fn a_cart_reads_what_is_typed_clicked_and_pasted() {
    let (mut controls, mut input, now) = (Controls::default(), Input::default(), Instant::now());
    for key in [Key::Char('a'), Key::Char('/'), Key::Enter] {
        let event = KeyEvent::new(key, Modifiers::NONE, Motion::Press);
        controls.key(&event, None, HoldStyle::Auto, now);
    }
    controls.mouse((3, 4), MouseAction::Press(2));
    controls.mouse((5, 6), MouseAction::Release(2));
    controls.paste("hi ♥");
    controls.sample(&mut input, 0..PLAYERS, 1, now);
    assert_eq!((&input.typed[..], &input.keys[..]), (&b"a/\r"[..], &[4, 56, 40][..]));
    assert_eq!(input.mouse, Mouse { x: 5, y: 6, buttons: 2, wheel: 0 });
    assert_eq!(input.pasted.unwrap(), b"hi \x87");
}

#[test]
fn a_press_straight_after_a_pause_is_a_new_press() {
    let (mut controls, now) = (Controls::default(), Instant::now());
    controls.release_all();
    let event = KeyEvent::new(Key::Char('z'), Modifiers::NONE, Motion::Press);
    controls.key(&event, Some((0, Button::O)), HoldStyle::Auto, now);
    let held = [(); 3].map(|()| {
        let mut input = Input::default();
        controls.sample(&mut input, 0..1, 2, now);
        input.pads[0].held
    });
    assert_eq!(held, [0, 0, Button::O.mask()]);
}
