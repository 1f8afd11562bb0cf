//! Pitch, length and envelope, measured from the samples.

use super::*;
use crate::machine::{Fixed, Machine, ROM_SIZE};

const A2: u8 = 33;
const SQUARE: u8 = 3;
/// A square wave's peak at volume 7.
const SQUARE_PEAK: i32 = 8064;

fn int(value: i32) -> Fixed {
    Fixed::from_int(value)
}

fn note(pitch: u8, instrument: u8, effect: Effect) -> Note {
    Note { pitch, instrument, volume: 7, effect }
}

fn plain(pitch: u8) -> Note {
    note(pitch, SQUARE, Effect::None)
}

fn tune(speed: u8, notes: &[Note]) -> Sfx {
    let mut sfx = Sfx::silent(speed);
    notes.iter().enumerate().for_each(|(row, &note)| sfx.set_note(row, note));
    sfx
}

fn looping(mut sfx: Sfx, start: u8, end: u8) -> Sfx {
    (sfx.0[Sfx::LOOP_START], sfx.0[Sfx::LOOP_END]) = (start, end);
    sfx
}

fn filtered(mut sfx: Sfx, filters: Filters) -> Sfx {
    sfx.set_filters(filters);
    sfx
}

struct Rig(Machine);

impl Rig {
    fn new(effects: &[Sfx], patterns: &[[u8; CHANNELS]]) -> Self {
        let mut rom = [0; ROM_SIZE];
        (0..).zip(effects).for_each(|(index, sfx)| sfx.write(&mut rom, index));
        for index in 0..PATTERN_COUNT {
            let bytes = patterns.get(usize::from(index)).unwrap_or(&[Pattern::MUTED; CHANNELS]);
            Pattern(*bytes).write(&mut rom, index);
        }
        Self(Machine::new(&rom))
    }

    fn sfx(&mut self, sfx: i32, channel: i32) -> i32 {
        self.0.sfx(int(sfx), Some(int(channel)), Fixed::ZERO, None).int()
    }

    fn music(&mut self, pattern: i32, fade: i32, reserved: i32) {
        self.0.music(int(pattern), int(fade), int(reserved));
    }

    fn listen(&mut self, ticks: usize) -> Vec<i16> {
        let mut samples = Vec::new();
        (0..ticks).for_each(|_| self.0.advance_sound(Some(&mut samples)));
        samples
    }

    fn stat(&self, number: i32) -> i32 {
        match self.0.sound_stat(number) {
            Some(SoundStat::Number(value)) => value.int(),
            Some(SoundStat::Flag(flag)) => flag.into(),
            None => panic!("stat({number}) is not about sound"),
        }
    }
}

/// Two seconds of the last of these sound effects.
fn play(effects: &[Sfx]) -> Vec<i16> {
    let mut rig = Rig::new(effects, &[]);
    rig.sfx(effects.len() as i32 - 1, 0);
    rig.listen(120)
}

fn steps(samples: &[i16], range: std::ops::Range<usize>) -> &[i16] {
    &samples[range.start * STEP_SAMPLES..range.end * STEP_SAMPLES]
}

fn hertz(samples: &[i16]) -> f64 {
    let rises: Vec<_> =
        (1..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0).collect();
    (rises.len() - 1) as f64 * f64::from(SAMPLE_RATE) / (rises[rises.len() - 1] - rises[0]) as f64
}

/// The amplitude of one frequency.
fn strength(samples: &[i16], hertz: f64) -> f64 {
    let angle = |at: usize| at as f64 * hertz * std::f64::consts::TAU / f64::from(SAMPLE_RATE);
    let sum = |wave: fn(f64) -> f64| -> f64 {
        samples.iter().enumerate().map(|(at, &sample)| f64::from(sample) * wave(angle(at))).sum()
    };
    2.0 * sum(f64::sin).hypot(sum(f64::cos)) / samples.len() as f64
}

fn peak(samples: &[i16]) -> i32 {
    samples.iter().map(|&sample| i32::from(sample).abs()).max().unwrap()
}

/// The mean change between samples: high for bright sounds.
fn roughness(samples: &[i16]) -> f64 {
    let changes = samples.windows(2).map(|pair| (f64::from(pair[1]) - f64::from(pair[0])).abs());
    changes.sum::<f64>() / samples.len() as f64
}

fn steps_heard(samples: &[i16]) -> usize {
    samples.iter().rposition(|&sample| sample != 0).unwrap() / STEP_SAMPLES
}

#[track_caller]
fn assert_near(got: impl Into<f64>, want: impl Into<f64>, share: f64) {
    let (got, want) = (got.into(), want.into());
    assert!((got - want).abs() <= want.abs() * share, "{got} is not near {want}");
}

#[test]
fn a_second_is_22050_samples() {
    assert_eq!(Rig::new(&[], &[]).listen(60), [0; 22_050]);
}

#[test]
fn every_pitch_is_in_tune() {
    for pitch in 0..64 {
        let samples = play(&[tune(255, &[plain(pitch)])]);
        assert_near(hertz(&samples), 440.0 * ((f64::from(pitch) - 33.0) / 12.0).exp2(), 0.006);
    }
}

#[test]
fn each_waveform_has_its_level_and_its_second_harmonic() {
    let waves = [
        (0, 16128, false),
        (1, 16128, true),
        (2, 10752, true),
        (3, SQUARE_PEAK, false),
        (4, SQUARE_PEAK, true),
        (5, 10752, true),
        (7, 16128, false),
    ];
    for (wave, level, has_second) in waves {
        let samples = play(&[tune(255, &[note(A2, wave, Effect::None)])]);
        assert_near(peak(&samples), level, 0.01);
        let samples = steps(&samples, 0..30);
        assert!(strength(samples, 440.0) > 500.0, "wave {wave}");
        assert_eq!(strength(samples, 880.0) > 500.0, has_second, "wave {wave}");
    }
}

#[test]
fn a_note_lasts_its_speed_and_ends_without_a_click() {
    let samples = play(&[tune(10, &[note(A2, 0, Effect::None); 3])]);
    assert_eq!(steps_heard(&samples), 30);
    let largest_jump = samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max();
    assert!(largest_jump < Some(1600), "{largest_jump:?}");
}

#[test]
fn fades_and_volumes_are_straight_lines() {
    let quiet = Note { volume: 2, ..plain(A2) };
    let notes = [note(A2, SQUARE, Effect::FadeIn), note(A2, SQUARE, Effect::FadeOut), quiet];
    let samples = play(&[tune(40, &notes)]);
    let level = |step| peak(&steps(&samples, step..step + 1)[64..]);
    for (step, share) in [(10, 0.25), (30, 0.75), (40, 1.0), (60, 0.5), (90, 2.0 / 7.0)] {
        assert_near(level(step), f64::from(SQUARE_PEAK) * share, 0.01);
    }
}

#[test]
fn effects_move_the_pitch() {
    let at = |samples: &[i16], step: usize| hertz(steps(samples, step..step + 2));
    let slide = play(&[tune(100, &[plain(A2), note(A2 + 12, 0, Effect::Slide)])]);
    assert_near(at(&slide, 149), 622, 0.01);
    let drop = play(&[tune(200, &[note(A2 + 12, 0, Effect::Drop)])]);
    assert_near(at(&drop, 99), 440, 0.01);
    let vibrato = play(&[tune(200, &[note(A2 + 24, 0, Effect::Vibrato)])]);
    assert_near(at(&vibrato, 20) / at(&vibrato, 28), 130.0 / 126.0, 0.005);

    let cases = [(Effect::FastArpeggio, 16, 4), (Effect::SlowArpeggio, 16, 8)];
    for (effect, speed, each) in cases.into_iter().chain([(Effect::FastArpeggio, 8, 2)]) {
        let samples = play(&[tune(speed, &[33, 45, 57, 40].map(|pitch| note(pitch, 0, effect)))]);
        for (index, want) in [440, 880, 1760, 659, 440].into_iter().enumerate() {
            assert_near(hertz(steps(&samples, index * each + 1..(index + 1) * each)), want, 0.02);
        }
    }
}

#[test]
fn filters_change_the_sound() {
    let with =
        |wave, filters| play(&[filtered(tune(100, &[note(A2, wave, Effect::None)]), filters)]);
    let off = Filters::default();
    for wave in 0..7 {
        assert_ne!(with(wave, Filters { buzz: true, ..off }), with(wave, off), "wave {wave}");
    }
    let fifth = with(0, Filters { detune: 2, ..off });
    assert_near(
        strength(steps(&fifth, 0..30), 660.0) / strength(steps(&fifth, 0..30), 440.0),
        0.5,
        0.05,
    );

    let treble = |dampen| strength(steps(&with(SQUARE, Filters { dampen, ..off }), 0..10), 3080.0);
    assert!(treble(0) > 1.3 * treble(1) && treble(1) > 1.3 * treble(2));

    for reverb in [1, 2] {
        let mut echoing = filtered(tune(1, &[plain(A2)]), Filters { reverb, ..off });
        echoing.set_note(31, plain(A2));
        let delay = 2 * usize::from(reverb);
        let echo = play(&[echoing]);
        assert_near(peak(steps(&echo, delay..delay + 1)), SQUARE_PEAK / 2, 0.01);
    }
}

#[test]
fn noise_brightens_with_pitch_and_noiz_makes_it_white() {
    let noise = |pitch, noiz| {
        let filters = Filters { noiz, ..Filters::default() };
        roughness(&play(&[filtered(tune(255, &[note(pitch, 6, Effect::None)]), filters)]))
    };
    assert!(noise(48, false) > 3.0 * noise(12, false));
    // Independent, even values differ on average by a third of their range.
    assert_near(noise(63, true), SQUARE_PEAK * 2 / 3, 0.02);
    assert_near(noise(60, true), SQUARE_PEAK * 2 / 3 / 4, 0.02);
}

#[test]
fn an_instrument_adds_its_pitch_and_multiplies_its_volume() {
    let instrument = tune(20, &[plain(PITCH_C2), Note { volume: 4, ..plain(PITCH_C2 + 12) }]);
    let samples = play(&[instrument, tune(60, &[note(A2, 8, Effect::None)])]);
    assert_near(hertz(steps(&samples, 1..20)), 440, 0.005);
    assert_near(hertz(steps(&samples, 21..40)), 880, 0.005);
    assert_near(peak(steps(&samples, 21..40)), SQUARE_PEAK * 4 / 7, 0.01);
    assert_eq!(steps_heard(&samples), 40);
}

#[test]
fn an_instrument_restarts_on_a_new_pitch_unless_effect_3_reverses_that() {
    let bell = tune(40, &[note(PITCH_C2, SQUARE, Effect::FadeOut)]);
    let cases = [(0, Effect::None, false), (2, Effect::None, true)];
    for (rise, effect, restarts) in
        cases.into_iter().chain([(0, Effect::Drop, true), (2, Effect::Drop, false)])
    {
        let samples =
            play(&[bell, tune(20, &[note(A2, 8, Effect::None), note(A2 + rise, 8, effect)])]);
        assert_eq!(
            peak(steps(&samples, 21..23)) > SQUARE_PEAK * 3 / 4,
            restarts,
            "{rise} {effect:?}"
        );
    }
}

#[test]
fn a_drawn_wave_plays_at_the_note_or_an_octave_down() {
    for (bass, want) in [(0, 440), (1, 220)] {
        let mut wave = looping(Sfx::silent(bass), Sfx::DRAWN, 0);
        wave.0[..32].fill(64);
        wave.0[32..64].fill(-64i8 as u8);
        let samples = play(&[wave, tune(255, &[note(A2, 8, Effect::None)])]);
        assert_near(hertz(&samples), want, 0.005);
        assert_near(peak(&samples), 64 * 168, 0.01);
    }
}

#[test]
fn a_loop_repeats_until_it_is_released() {
    let mut rig = Rig::new(&[looping(tune(2, &[plain(A2); 6]), 1, 3)], &[]);
    rig.sfx(0, 2);
    rig.listen(300);
    assert!((1..3).contains(&rig.stat(52)));
    rig.sfx(-2, 2);
    assert_eq!(rig.stat(48), 0);
    rig.listen(6);
    assert_eq!((rig.stat(48), rig.stat(52)), (-1, -1));
}

#[test]
fn offset_and_length_choose_the_notes() {
    let mut rig = Rig::new(&[tune(10, &[plain(0), plain(A2), plain(A2), plain(0)])], &[]);
    rig.0.sfx(int(0), None, int(1), Some(int(2)));
    let samples = rig.listen(60);
    assert_eq!(steps_heard(&samples), 20);
    assert_near(hertz(steps(&samples, 0..20)), 440, 0.005);
    assert_eq!(steps_heard(&play(&[looping(tune(10, &[plain(A2); 8]), 3, 0)])), 30);
}

#[test]
fn a_sound_takes_the_channel_that_is_least_missed() {
    let effects = [20, 20, 5, 9, 9, 9].map(|speed| tune(speed, &[plain(A2); NOTES]));
    let mut rig = Rig::new(&effects, &[[0, 1, 0x40, 0x40]]);
    rig.music(0, 0, 0b0001);
    assert_eq!([2, 3, 4, 5].map(|sfx| rig.sfx(sfx, -1)), [2, 3, 1, 2]);
    assert_eq!(rig.sfx(3, -1), 3, "a sound restarts rather than doubles");
    rig.sfx(4, -2);
    assert_eq!([46, 47, 48, 49].map(|number| rig.stat(number)), [0, 1, 5, 3]);
    rig.sfx(-1, -1);
    assert_eq!([46, 47, 48, 49].map(|number| rig.stat(number)), [0, 1, -1, -1]);
}

#[test]
fn music_follows_its_flags() {
    let patterns_played = |patterns: &[[u8; CHANNELS]]| {
        let mut rig = Rig::new(&[looping(tune(1, &[plain(A2)]), 8, 0)], patterns);
        rig.music(0, 0, 0);
        let mut played = Vec::new();
        while played.len() < 6 && rig.stat(57) == 1 {
            played.resize(rig.stat(55) as usize + 1, rig.stat(54));
            rig.listen(1);
        }
        played
    };
    let [next, start, end, stop] = [[0; 4], [0x80, 0, 0, 0], [0, 0x80, 0, 0], [0, 0, 0x80, 0]];
    assert_eq!(patterns_played(&[next, start, end, next]), [0, 1, 2, 1, 2, 1]);
    assert_eq!(patterns_played(&[next, end]), [0, 1, 0, 1, 0, 1]);
    assert_eq!(patterns_played(&[next, stop, next]), [0, 1]);
    assert_eq!(patterns_played(&[next]), [0]);
    assert_eq!(patterns_played(&[]), [0; 0]);
}

#[test]
fn the_first_channel_that_does_not_loop_sets_a_patterns_length() {
    let effects = [
        looping(Sfx::silent(9), 0, 4),
        Sfx::silent(2),
        Sfx::silent(5),
        looping(Sfx::silent(3), 0, 4),
    ];
    let rig = Rig::new(&effects, &[]);
    assert_eq!(Pattern([0, 1, 2, 0x40]).steps(&rig.0.ram.bytes), 64);
    assert_eq!(Pattern([3, 0, 0x41, 0x40]).steps(&rig.0.ram.bytes), 288);
}

#[test]
fn music_fades_in_and_out() {
    let mut rig = Rig::new(&[tune(255, &[plain(A2); NOTES])], &[[0, 0x40, 0x40, 0x40]]);
    rig.music(0, 1000, 0);
    assert_near(peak(&rig.listen(30)), SQUARE_PEAK / 2, 0.02);
    assert_eq!(peak(&rig.listen(60)), SQUARE_PEAK);
    rig.music(-1, 500, 0);
    rig.listen(15);
    assert_near(peak(&rig.listen(14)), SQUARE_PEAK / 2, 0.05);
    assert_eq!(rig.stat(57), 1);
    rig.listen(2);
    assert_eq!([54, 55, 56, 57].map(|number| rig.stat(number)), [-1, -1, -1, 0]);
}

#[test]
fn music_keeps_time_under_a_sound_effect() {
    let effects = [tune(8, &[plain(A2); NOTES]), tune(40, &[plain(A2 + 12)])];
    let mut rig = Rig::new(&effects, &[[0, 0x40, 0x40, 0x40]]);
    rig.music(0, 0, 0);
    rig.sfx(1, 0);
    assert_near(hertz(&rig.listen(19)), 880, 0.005);
    rig.listen(2);
    assert_eq!((rig.stat(46), rig.stat(50)), (0, 5));
    assert_near(hertz(&rig.listen(20)), 440, 0.005);
}

#[test]
fn the_registers_slow_lower_distort_and_pause_a_channel() {
    let with = |address: usize, bits: u8| {
        let mut rig = Rig::new(&[tune(30, &[note(A2, 0, Effect::None)])], &[]);
        rig.0.ram.bytes[address] = bits;
        rig.sfx(0, 1);
        rig.listen(60)
    };
    let normal = with(0x5f40, 0xdd);
    assert_eq!(steps_heard(&normal), 30);
    for (bits, length) in [(0x02, 60), (0x20, 30)] {
        assert_eq!(steps_heard(&with(0x5f40, bits)), length);
        assert_near(hertz(steps(&with(0x5f40, bits), 0..30)), 220, 0.005);
    }
    assert!(steps_heard(&with(0x5f41, 0x02)) > 60);
    assert!(with(0x5f42, 0x02).iter().all(|sample| sample % 4096 == 0));
    assert!(peak(&with(0x5f43, 0x22)) < peak(&normal) / 2);
    assert_eq!(peak(&with(0x5f2f, 1)), 0);
}

#[test]
fn four_loud_channels_are_squeezed_rather_than_clipped() {
    let mut rig = Rig::new(&[tune(255, &[note(A2, 0, Effect::None)])], &[[0; CHANNELS]]);
    rig.music(0, 0, 0);
    assert!((30_000..32_767).contains(&peak(&rig.listen(60))));
}

#[test]
fn pcm_plays_at_5512_hertz() {
    let mut rig = Rig::new(&[], &[]);
    for at in 0..6000 {
        rig.0.ram.bytes[0x8000 + at] = if at % 10 < 5 { 64 } else { 192 };
    }
    rig.0.queue_pcm(0x8000, 6000);
    assert_eq!(rig.stat(108), 6000);
    assert_near(hertz(&rig.listen(60)), 551.25, 0.001);
    assert_near(rig.stat(108), 6000 - 5512, 0.1);
    rig.listen(10);
    assert_eq!((rig.stat(108), peak(&rig.listen(1))), (0, 0));
    rig.0.queue_pcm(0, usize::MAX);
    assert_eq!(rig.stat(108), 8192);
}

#[test]
fn text_writes_a_spare_sound_effect_and_plays_it() {
    let mut rig = Rig::new(&[], &[]);
    assert_eq!(rig.0.play_text(b"sgl02x5c1e-.i2v3g#2a hello"), 21);
    let sfx = Sfx::read(&rig.0.ram.bytes, 63);
    assert_eq!((rig.stat(46), sfx.speed(), sfx.looped()), (63, 16, Some(0..2)));
    assert_eq!([0, 1, 3, 4].map(|row| sfx.note(row).pitch), [12, 15, 32, 33]);
    assert_eq!([0, 2, 3].map(|row| sfx.note(row).volume), [5, 0, 3]);
    assert_eq!((sfx.note(3).instrument, sfx.note(3).effect), (2, Effect::FadeOut));

    assert_eq!((rig.0.play_text(b"\nmore"), rig.stat(47)), (0, 62));
    assert_eq!((rig.0.play_text(b"63 more"), Sfx::read(&rig.0.ram.bytes, 63)), (3, sfx));
    for text in [&b"c1x"[..], b"12s", b"s4z"] {
        assert_eq!(rig.0.play_text(text), 4, "a missing parameter takes the line end");
    }
}

#[test]
fn any_data_plays_and_reports_the_same_whether_heard_or_not() {
    use rand::{Rng, RngExt, SeedableRng};
    let mut random = rand::rngs::SmallRng::seed_from_u64(4);
    for _ in 0..40 {
        let mut rom = [0; ROM_SIZE];
        random.fill_bytes(&mut rom);
        let mut rigs = [Rig(Machine::new(&rom)), Rig(Machine::new(&rom))];
        for _ in 0..300 {
            let [a, b, c, d] = [(); 4].map(|()| match random.random_range(0..10) {
                0 => Fixed::from_bits(random.random()),
                1..5 => int(random.random_range(-3..5)),
                _ => int(random.random_range(0..66)),
            });
            let action = random.random_range(0..30);
            for Rig(machine) in &mut rigs {
                match action {
                    0..4 => _ = machine.sfx(a, Some(b), c, Some(d)),
                    4 => machine.music(a, b, c),
                    5 => machine.queue_pcm(a.address(), b.address().into()),
                    6 => _ = machine.play_text(&rom[usize::from(a.address()) % 9000..][..40]),
                    7 => machine.ram.bytes[0x5f40 + a.int() as usize % 4] = b.int() as u8,
                    8 => machine.ram.bytes[0x3241 + a.int() as usize % 64 * 68] = b.int() as u8,
                    _ => {}
                }
            }
            rigs[0].listen(1);
            rigs[1].0.advance_sound(None);
            for number in (46..=57).chain([108]) {
                assert_eq!(rigs[0].stat(number), rigs[1].stat(number), "stat({number})");
            }
        }
    }
}
