//! Settings that make text editors and paint programs at home in a cart's folder.

use crate::author::reference;
use crate::machine::palette;

const EDITOR_CONFIG: &str = "\
[*.{lua,p8}]
charset = utf-8
end_of_line = lf
# Every space counts against PICO-8's 65,535 characters.
indent_style = space
indent_size = 1
";

const COLOUR_NAMES: [&str; 16] = [
    "black",
    "dark blue",
    "dark purple",
    "dark green",
    "brown",
    "dark grey",
    "light grey",
    "white",
    "red",
    "orange",
    "yellow",
    "green",
    "blue",
    "lavender",
    "pink",
    "peach",
];

pub fn all() -> [(&'static str, String); 6] {
    [
        (".editorconfig", EDITOR_CONFIG.to_owned()),
        (".gitignore", "*.actual.png\n/dist\n".to_owned()),
        (".luarc.json", include_str!("luarc.json").to_owned()),
        (".lua/dialect.lua", include_str!("dialect.lua").to_owned()),
        (".lua/api.lua", reference::definitions()),
        ("palette.gpl", gimp_palette()),
    ]
}

fn gimp_palette() -> String {
    let entry = |(name, colour): (&str, u8)| {
        let [red, green, blue] = palette::rgb(colour);
        format!("{red:3} {green:3} {blue:3}\t{colour} {name}\n")
    };
    let entries: String = COLOUR_NAMES.into_iter().zip(0..).map(entry).collect();
    format!("GIMP Palette\nName: fantasy-console\nColumns: 4\n#\n{entries}")
}
