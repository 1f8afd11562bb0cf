//! The synth's cost for a tick, with all four channels busy.

use fantasy_console::machine::synth::{Effect, Filters, NOTES, Note, Pattern, Sfx};
use fantasy_console::machine::{Fixed, Machine, ROM_SIZE};

use crate::timing::best_of;

const TICKS: u32 = 600;

pub fn run() {
    let all = Filters { noiz: false, buzz: true, detune: 2, reverb: 2, dampen: 2 };
    let cases = [
        ("No device", Filters::default(), false),
        ("Every waveform and effect", Filters::default(), true),
        ("With every filter too", all, true),
    ];
    println!("| Four channels | µs a tick |\n| --- | --- |");
    for (name, filters, is_heard) in cases {
        let mut sfx = Sfx::silent(4);
        sfx.set_filters(filters);
        for row in 0..NOTES as u8 {
            let effect = Effect::from_number(row / 4);
            sfx.set_note(
                row.into(),
                Note { pitch: 2 * row, instrument: row % 8, volume: 5, effect },
            );
        }
        let mut rom = [0; ROM_SIZE];
        sfx.write(&mut rom, 0);
        Pattern([0, Pattern::FLAG, 0, 0]).write(&mut rom, 0);
        let (mut machine, mut samples) = (Machine::new(&rom), Vec::new());
        machine.music(Fixed::ZERO, Fixed::ZERO, Fixed::ZERO);
        let time = best_of(20, || {
            samples.clear();
            (0..TICKS).for_each(|_| machine.advance_sound(is_heard.then_some(&mut samples)));
        });
        println!("| {name} | {:.2} |", time.as_secs_f64() * 1e6 / f64::from(TICKS));
    }
}
