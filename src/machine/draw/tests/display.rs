use super::{frame_of, machine, n, some};

#[test]
fn only_the_top_bit_of_the_display_palette_chooses_the_second_colours() {
    let mut machine = machine();
    for (entry, shown) in [(0x0a, 10), (0x1e, 14), (0x8a, 26), (-1, 31)] {
        machine.pal(n(0), n(entry), n(1));
        assert!(frame_of(&machine).pixels.iter().all(|&colour| colour == shown), "{entry:#x}");
    }
}

#[test]
fn screen_modes_move_a_pixel() {
    let cases: [(u8, &[(usize, usize)]); 10] = [
        (0, &[(1, 2)]),
        (1, &[(2, 2), (3, 2)]),
        (3, &[(2, 4), (3, 4), (2, 5), (3, 5)]),
        (5, &[(1, 2), (126, 2)]),
        (6, &[(1, 2), (1, 125)]),
        (129, &[(126, 2)]),
        (130, &[(1, 125)]),
        (133, &[(125, 1)]),
        (134, &[(126, 125)]),
        (135, &[(2, 126)]),
    ];
    let mut machine = machine();
    machine.pset(n(1), n(2), some(7));
    for (mode, wanted) in cases {
        machine.ram.poke(0x5f2c, mode);
        let frame = frame_of(&machine);
        let lit = (0..128 * 128).filter(|&at| frame.pixels[at] == 7).map(|at| (at % 128, at / 128));
        assert_eq!(lit.collect::<Vec<_>>(), wanted, "mode {mode}");
    }
}

#[test]
fn marked_rows_take_the_second_palette_or_the_next_band_of_a_gradient() {
    let mut machine = machine();
    (0..16).for_each(|colour| _ = machine.pal(n(colour), n(128 + colour), n(2)));
    machine.cls(some(5));
    machine.ram.poke(0x5f71, 0b10);
    let mut rows_in_mode = |mode| {
        machine.ram.poke(0x5f5f, mode);
        let frame = frame_of(&machine);
        [7, 8, 9, 127].map(|y| frame.pixels[y * 128])
    };
    assert_eq!(rows_in_mode(0x10), [5, 5, 21, 5]);
    assert_eq!(rows_in_mode(0x35), [16, 17, 18, 31]);
    assert_eq!(rows_in_mode(0x34), [5; 4]);
}
