//! What was found out about the terminal, cards to check it by eye, and a live test of the keys.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint;
use ratatui::text::{Line, Span};

use super::{BLACK, GREEN, LILAC, NAVY, ORANGE, PINK, SILVER, Theme, WHITE, put_row, wrap};
use crate::machine::palette::COLOUR_COUNT;
use crate::machine::{Button, Input};
use crate::player::controls::Controls;
use crate::player::settings::BUTTON_NAMES;
use crate::terminal::{KeyEvent, Link, Motion, Size};

const GLYPHS: [(&str, &str); 4] =
    [("half blocks", "▀▄▀"), ("quadrants", "▚▞▙"), ("sextants", "🬗🬤🬶"), ("octants", "𜴀𜴵𜶫")];

pub struct Diagnosis {
    pub findings: Vec<(&'static str, String)>,
    pub advice: Vec<&'static str>,
}

pub fn diagnose(link: &Link) -> Diagnosis {
    let (probe, features, display) = (link.probe(), link.features(), link.display());
    let Size { columns, rows } = link.size();
    let list = |options: &[(bool, &str)]| {
        let names: Vec<_> = options.iter().filter(|(has, _)| *has).map(|(_, name)| *name).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    };
    let either = |is_so, so: &str, otherwise: &str| if is_so { so } else { otherwise }.to_owned();
    let name = probe.version.as_deref().unwrap_or("no name given");
    let fidelity = either(display.is_exact(), "every pixel", "scaled down");
    let escapes = [
        (features.repeat, "repeat"),
        (features.erase, "erase"),
        (features.scroll, "scroll"),
        (features.synchronized, "synchronized output"),
    ];
    let round_trip = link.round_trip().map(|time| format!("{} ms", time.as_millis()));
    let findings = vec![
        ("Terminal", format!("{name}, TERM={}", probe.identity.term)),
        ("Picture", format!("{}, {fidelity}, in {columns}x{rows}", display.mode().name())),
        ("Colours", either(features.truecolor, "24-bit", "256")),
        ("Images", list(&[(features.kitty_graphics, "kitty graphics"), (features.sixel, "sixel")])),
        (
            "Keys",
            either(
                probe.key_releases,
                "releases are reported",
                "no releases, so holds are inferred",
            ),
        ),
        ("Escapes", list(&escapes)),
        ("Round trip", round_trip.unwrap_or("no answer yet".into())),
    ];
    let is_multiplexed = probe.is_multiplexer();
    let remedies = [
        (
            !display.is_exact(),
            "Every pixel shows in 128x64 cells: try a smaller font or a larger window.",
        ),
        (
            !display.is_exact(),
            "If sextants or octants look right above, choose them under Options.",
        ),
        (is_multiplexed, "tmux and screen hide key releases and images: play outside them."),
        (
            !probe.key_releases && !is_multiplexed,
            "kitty, foot, Ghostty, Alacritty and iTerm2 report key releases. Here, a shorter \
             repeat delay in your system's keyboard settings makes taps finer.",
        ),
        (!features.truecolor, "If this terminal has 24-bit colour, set COLORTERM=truecolor."),
        (!probe.answered, "This terminal answers no queries, so a slow link may lag."),
    ];
    let advice = remedies.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text).collect();
    Diagnosis { findings, advice }
}

#[derive(Default)]
pub struct Doctor {
    last_key: Option<KeyEvent>,
    /// Whether any button is lit, so that the screen must be drawn again when it goes out.
    pub is_live: bool,
}

impl Doctor {
    pub fn hear(&mut self, event: &KeyEvent) {
        self.last_key = Some(*event);
    }

    pub fn render(&mut self, link: &Link, controls: &mut Controls, now: Instant) -> Buffer {
        let (whole, theme) = (link.size().area(), Theme(link.features()));
        let area = whole.centered(Constraint::Length(78), Constraint::Length(24));
        let Diagnosis { findings, advice } = diagnose(link);
        let row = |label: &str, spans: Vec<Span<'static>>| {
            let label = Span::styled(format!("{label:<12}"), theme.ink(LILAC));
            Line::from_iter([label].into_iter().chain(spans))
        };
        let mut lines = vec![Line::styled("Terminal check", theme.ink(PINK))];
        lines.extend(findings.into_iter().map(|(label, text)| row(label, vec![text.into()])));
        lines.push(Line::default());

        let swatch = |index| Span::styled("  ", theme.on(WHITE, index as u8));
        lines.push(row("32 colours", (0..COLOUR_COUNT).map(swatch).collect()));
        let samples = GLYPHS.iter().flat_map(|&(name, glyphs)| {
            [format!("{name} ").into(), Span::styled(glyphs, theme.on(WHITE, NAVY)), "   ".into()]
        });
        lines.extend([row("Glyphs", samples.collect()), Line::default()]);

        let mut input = Input::default();
        controls.sample(&mut input, 0..2, 1, now);
        self.is_live = input.pads.iter().any(|pad| pad.held != 0);
        for (player, pad) in input.pads[..2].iter().enumerate() {
            let lamps = Button::ALL.into_iter().zip(BUTTON_NAMES).flat_map(|(button, name)| {
                let lit = if pad.guessed & button.mask() == 0 { GREEN } else { ORANGE };
                let (ink, paper) =
                    if pad.held & button.mask() == 0 { (SILVER, NAVY) } else { (BLACK, lit) };
                [Span::styled(format!(" {name} "), theme.on(ink, paper)), " ".into()]
            });
            lines.push(row(&format!("Player {}", player + 1), lamps.collect()));
        }
        lines.extend([row("Last key", vec![self.describe_key(controls).into()]), Line::default()]);

        if advice.is_empty() {
            lines.push(Line::styled("Nothing here needs improving.", theme.ink(GREEN)));
        }
        for text in advice {
            let pieces = wrap(text, area.width.saturating_sub(2)).into_iter().enumerate();
            lines.extend(pieces.map(|(index, piece)| {
                Line::styled(
                    format!("{} {piece}", if index == 0 { '-' } else { ' ' }),
                    theme.ink(WHITE),
                )
            }));
        }
        let mut cells = theme.sheet(whole, BLACK);
        (0..).zip(lines).for_each(|(row, line)| put_row(&mut cells, area, row, line));
        put_row(&mut cells, area, 0, theme.hints(&[("esc", "leave")]).right_aligned());
        cells
    }

    fn describe_key(&self, controls: &Controls) -> String {
        let Some(event) = self.last_key else {
            return "press some: green is held, orange is a guess".into();
        };
        let motion = match event.motion {
            Motion::Press => " down",
            Motion::Repeat => " repeating",
            Motion::Release => " up",
            Motion::Stroke => "",
        };
        let rhythm = controls.repeat_times().map(|(delay, interval)| {
            format!(" (keys repeat after {} ms, every {})", delay.as_millis(), interval.as_millis())
        });
        format!("{}{motion}{}", event.chord(), rhythm.unwrap_or_default())
    }
}
