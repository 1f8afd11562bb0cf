//! A cart's data as text for people.

use std::collections::BTreeMap;

use super::merging::Version;
use super::names::names;
use crate::cart::{DataItem, blank_rom, to_hex};
use crate::files::checksum;
use crate::machine::{ROM_SIZE, Rom};

/// The items that differ, as in `sprite 33, map (48,11), sfx 20`.
pub fn summary(old: &Version, new: &Version) -> String {
    const WIDTH: usize = 78;
    let mut lines: Vec<String> = Vec::new();
    for name in names(&old.differing(new)) {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() < WIDTH => *line += &format!(", {name}"),
            _ => lines.push(name),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A line for each item that is not blank, which names it.
pub fn listing(version: &Version) -> String {
    let blank = if version.document().is_some() { blank_rom() } else { Box::new([0; ROM_SIZE]) };
    let used = DataItem::smallest_differing(&blank, &version.rom);
    let mut bytes = BTreeMap::<_, Vec<u8>>::new();
    for (at, &byte) in version.rom.iter().enumerate() {
        bytes.entry(DataItem::smallest_at(at)).or_default().push(byte);
    }
    let line = |item: &DataItem| match (item.shared_sprite(), spell(*item, &bytes[item]).join(" "))
    {
        (Some(DataItem::Sprite(number)), value) => format!("{item} or sprite {number}: {value}\n"),
        (_, value) => format!("{item}: {value}\n"),
    };
    let label = version.label.iter().map(|label| checksum(&label.pixels[..]));
    used.iter().map(line).chain(label.map(|sum| format!("label: {sum:08x}\n"))).collect()
}

/// How each side has an item, where that can be shown.
pub fn side_by_side(item: DataItem, ours: &Version, theirs: &Version) -> String {
    let of = |rom: &Rom| {
        let addresses = (0..ROM_SIZE).filter(|&at| DataItem::smallest_at(at) == item);
        spell(item, &addresses.map(|at| rom[at]).collect::<Vec<_>>())
    };
    match item {
        DataItem::Sprite(_) => {
            let rows = of(&ours.rom).into_iter().zip(of(&theirs.rom));
            let rows =
                rows.map(|(ours, theirs)| format!("\n    {ours}  {theirs}").replace('0', "."));
            format!("\n    ours      theirs{}", rows.collect::<String>())
        }
        DataItem::Tile(_) | DataItem::Pattern(_) => {
            format!(": ours {}, theirs {}", of(&ours.rom).concat(), of(&theirs.rom).concat())
        }
        _ => String::new(),
    }
}

fn spell(item: DataItem, bytes: &[u8]) -> Vec<String> {
    match item {
        DataItem::Sprite(_) => {
            let pixels: Vec<u8> = bytes.iter().map(|pair| pair.rotate_left(4)).collect();
            pixels.chunks(4).map(to_hex).collect()
        }
        DataItem::Tile(_) => bytes.iter().map(u8::to_string).collect(),
        _ => vec![to_hex(bytes)],
    }
}
