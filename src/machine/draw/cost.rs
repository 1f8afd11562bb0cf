//! What drawing costs PICO-8, in cycles, after the measurements on its wiki's CPU page.
//! Only what lies inside the clip rectangle is paid for.

use super::canvas::Area;

pub fn fill(area: Area) -> i32 {
    2 * (area.size() / 16).max(1)
}

pub fn round_fill(area: Area) -> i32 {
    fill(area) + if area.is_empty() { 0 } else { area.width() + area.height() }
}

pub fn round_outline(area: Area) -> i32 {
    4 + if area.is_empty() { 0 } else { 2 * (area.width() + area.height()) }
}

pub fn line(pixels: i32) -> i32 {
    (pixels + 1) & !1
}

/// For sprites, tiles and `tline`. Transparent pixels count.
pub fn texture(pixels: i32) -> i32 {
    2 * pixels
}
