//! The addresses of the draw state, and the meaning of its bits.

pub const DRAW_PALETTE: usize = 0x5f00;
pub const DISPLAY_PALETTE: usize = 0x5f10;
/// Left, top, right and bottom; the last two lie just outside.
pub const CLIP: usize = 0x5f20;
/// Where a new line of text starts.
pub const MARGIN: usize = 0x5f24;
pub const PEN: usize = 0x5f25;
pub const CURSOR_X: usize = 0x5f26;
pub const CURSOR_Y: usize = 0x5f27;
pub const CAMERA: usize = 0x5f28;
pub const SCREEN_MODE: usize = 0x5f2c;
pub const PATTERN: usize = 0x5f31;
pub const PATTERN_FLAGS: usize = 0x5f33;
pub const COLOUR_MODE: usize = 0x5f34;
/// Not zero when the next `line(x, y)` only sets the end point.
pub const LINE_BROKEN: usize = 0x5f35;
pub const OPTIONS: usize = 0x5f36;
pub const TLINE_LOOP: usize = 0x5f38;
pub const TLINE_OFFSET: usize = 0x5f3a;
pub const LINE_END: usize = 0x5f3c;
pub const PRINT_DEFAULTS: usize = 0x5f58;
pub const OUTSIDE_SHEET: usize = 0x5f59;
pub const OUTSIDE_MAP: usize = 0x5f5a;
pub const OUTSIDE_SCREEN: usize = 0x5f5b;
/// The bits of a colour that are written (low half) and read (high half).
pub const BIT_PLANES: usize = 0x5f5e;
pub const SCANLINE_MODE: usize = 0x5f5f;
pub const SECOND_PALETTE: usize = 0x5f60;
/// A bit for each row of the screen.
pub const SCANLINES: usize = 0x5f70;
pub const END: usize = 0x5f80;

/// In an entry of [`DRAW_PALETTE`]. `palt` sets the lowest of these, but any of them counts.
pub const TRANSPARENT: u8 = 0xf0;

// In PATTERN_FLAGS.
pub const PATTERN_HAS_HOLES: u8 = 0x01;
pub const PATTERN_ON_SPRITES: u8 = 0x02;
pub const PATTERN_USES_SECOND_PALETTE: u8 = 0x04;

// In COLOUR_MODE.
pub const COLOURS_CARRY_PATTERNS: u8 = 0x01;
pub const COLOURS_MAY_INVERT: u8 = 0x02;

// In OPTIONS.
pub const EVEN_CIRCLES: u8 = 0x02;
pub const NO_NEWLINE: u8 = 0x04;
pub const DRAW_TILE_ZERO: u8 = 0x08;
pub const CUSTOM_OUTSIDE: u8 = 0x10;
pub const NO_SCROLL: u8 = 0x40;
pub const WRAP_TEXT: u8 = 0x80;
