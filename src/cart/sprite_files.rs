//! A folder's sprites, which are in both `assets.p8` and `sprites.png`, and may be drawn in either.

use std::collections::BTreeSet;

use super::{DataItem, Document, Problem, describe};
use crate::machine::Rom;
use crate::machine::memory::{MAP, SHARED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteFile {
    Assets,
    Sheet,
}

pub(super) fn is_used(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte != 0)
}

/// Adds a sheet's sprites to `rom`, which is the data of `assets.p8`. Each pixel comes from the file
/// that has changed since they agreed, and a sprite that both changed from the one to `keep`.
///
/// With no record of their agreeing, as in format version 1, the sheet wins. The sprites of
/// `assets.p8` that it hides are given.
pub(super) fn combine(
    rom: &mut Rom,
    sheet: &[u8],
    document: &Document,
    keep: Option<SpriteFile>,
) -> Result<BTreeSet<DataItem>, Problem> {
    let assets = *rom;
    let mut agreed = document.agreed_sprites();
    if let Some(agreed) = &mut agreed
        && is_used(&sheet[agreed.len().min(sheet.len())..])
        && document.shares_only_drawings(rom)
    {
        // The sheet has grown into the shared half, where there is no map for it to damage.
        agreed.resize(MAP, 0);
    }
    let agreed = agreed.as_deref();
    let over_assets = |sprites: &[u8]| {
        let mut rom = assets;
        rom[..sprites.len()].copy_from_slice(sprites);
        rom
    };
    let recorded = agreed.map_or(SHARED, <[u8]>::len).min(sheet.len());
    let painted = over_assets(&sheet[..recorded]);
    let mut disputed = match agreed {
        Some(agreed) => {
            let (merged, both) =
                DataItem::merge([&over_assets(&agreed[..recorded]), &painted, &assets], |_| true);
            *rom = *merged;
            both
        }
        None => {
            *rom = painted;
            let drawn = DataItem::differing(&assets, &over_assets(&[0; SHARED]));
            &drawn & &DataItem::differing(&assets, &painted)
        }
    };
    match keep {
        Some(SpriteFile::Assets) => DataItem::copy(&std::mem::take(&mut disputed), &assets, rom),
        Some(SpriteFile::Sheet) => disputed.clear(),
        None if agreed.is_some() && !disputed.is_empty() => {
            return Err(Problem::DrawnTwice(describe(&disputed)));
        }
        None => {}
    }
    let lower = &sheet[recorded..];
    if is_used(lower) {
        let shared = &mut rom[SHARED..MAP];
        if is_used(shared) && shared != lower {
            return Err(Problem::SpritesOverMap);
        }
        shared.copy_from_slice(lower);
    }
    Ok(disputed)
}
