//! The 32 colours. Their values are PICO-8's, which Lexaloffle publishes under CC0.

pub const COLOUR_COUNT: usize = 32;

/// The 16 standard colours, then the 16 that the display palette calls 128 to 143.
#[rustfmt::skip]
const HEX: [u32; COLOUR_COUNT] = [
    0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
    0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
    0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b, 0xa28879, 0xf3ef7d,
    0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81,
];

pub const fn rgb(colour: u8) -> [u8; 3] {
    let [_, red, green, blue] = HEX[colour as usize % COLOUR_COUNT].to_be_bytes();
    [red, green, blue]
}
