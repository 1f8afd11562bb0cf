//! The API's table as a manual page, and as definitions for the Lua Language Server.

use crate::cart::p8scii;
use crate::runtime::api::{self, ALIASES, GROUPS, INERT};

const INTRODUCTION: &str = include_str!("reference.md");

/// The signature and summary of each function that tests can call.
const TEST_FUNCTIONS: [(&str, &str); 10] = [
    ("test(name, body)", "Adds a test, which runs in a fresh console after `_init`."),
    (
        "expect(got, want, [note])",
        "Fails unless two values are equal. Tables are compared all the way down.",
    ),
    ("step([frames])", "Runs the cart for a frame, or for several."),
    (
        "press(buttons)",
        "Holds buttons, such as `\"right o 2:x\"`, for a frame, and releases them for a frame.",
    ),
    ("hold([buttons])", "Holds these buttons, and no others, from now on."),
    (
        "mouse(x, y, [buttons])",
        "Moves the mouse, and holds its buttons: 1 left, 2 right, 4 middle.",
    ),
    ("replay(file)", "Plays an input file in `tests/` to its last line."),
    (
        "mash(ticks, [seed])",
        "Presses buttons at random, the same way each time, for so many 60ths of a second.",
    ),
    (
        "expect_screen(name)",
        "Fails unless the screen is as in `tests/NAME.png`, which `--update` writes.",
    ),
    (
        "frame_cpu() -> share",
        "The share of PICO-8's CPU that the last frame took. Above 1, a game slows down.",
    ),
];

/// The text of `docs/api.md`.
pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    page += "\n## Index\n\n| Topic | Functions |\n| --- | --- |\n";
    for group in GROUPS {
        let names = group.functions.iter().map(|function| function.name());
        let links: Vec<_> = names.map(|name| format!("[`{name}`](#{name})")).collect();
        page += &format!("| {} | {} |\n", group.title, links.join(" "));
    }
    for group in GROUPS {
        page += &format!("\n## {}\n", group.title);
        for function in group.functions {
            let (name, api::Function { signature, summary, example, .. }) =
                (function.name(), function);
            let aliases = ALIASES.iter().filter(|(_, target)| *target == name);
            let aliases: String =
                aliases.map(|(alias, _)| format!(" Also called `{alias}`.")).collect();
            page += &format!(
                "\n### {name}\n\n`{signature}`\n\n{summary}{aliases}\n\n```lua\n{example}\n```\n"
            );
        }
    }
    page += "\n## Only in tests\n\n| Function | What it does |\n| --- | --- |\n";
    page.extend(
        TEST_FUNCTIONS.map(|(signature, summary)| format!("| `{signature}` | {summary} |\n")),
    );
    let inert: Vec<_> = INERT.iter().map(|name| format!("`{name}`")).collect();
    page + &format!(
        "\n## Accepted and ignored\n\nCommands of PICO-8's shell and parts of its main loop: {}.\n",
        inert.join(" ")
    )
}

pub fn definitions() -> String {
    let mut file = "---@meta\n-- The console's API, for the Lua Language Server.\n".to_owned();
    for function in api::functions() {
        let example = format!("{}\n```lua\n{}\n```", function.summary, function.example);
        file += &definition(function.signature, &example);
    }
    file.extend(
        TEST_FUNCTIONS.map(|(signature, summary)| {
            definition(signature, &format!("In tests only. {summary}"))
        }),
    );
    file += "\n";
    file.extend(ALIASES.iter().map(|(alias, target)| format!("{alias}={target}\n")));
    file.extend(INERT.iter().map(|name| format!("function {name}(...) end\n")));
    file.extend(
        api::glyphs()
            .map(|(code, value)| format!("{}={}\n", p8scii::to_unicode(&[code]), value.to_f64())),
    );
    file
}

/// Every type is `any`: the console converts between numbers, strings and nil too freely for more.
fn definition(signature: &str, description: &str) -> String {
    let (call, results) = signature.split_once(" -> ").unwrap_or((signature, ""));
    let (name, parameters) = call.trim_end_matches(')').split_once('(').unwrap_or((call, ""));
    let mut text = format!("\n---{}\n", description.replace('\n', "\n---"));
    let (mut names, mut is_optional) = (Vec::new(), false);
    for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
        is_optional |= parameter.starts_with('[');
        let parameter = parameter.trim_matches(['[', ']']);
        let mark = if is_optional && parameter != "..." { "?" } else { "" };
        text += &format!("---@param {parameter}{mark} any\n");
        names.push(parameter);
    }
    let results = results.split(", ").filter(|result| !result.is_empty());
    text.extend(results.map(|result| format!("---@return any {result}\n")));
    text + &format!("function {name}({}) end\n", names.join(", "))
}
