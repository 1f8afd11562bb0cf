//! `new`: makes a cart's folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::Outcome;
use crate::author::project;
use crate::files::printable_path;

const EXAMPLES: &str = "\
Examples:
  fantasy-console new moon-lander
  fantasy-console new jumper --template platformer
  fantasy-console new my-museum --template museum     remix a bundled game
  fantasy-console new .                               set up a folder that has a cart already";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to make. Its name becomes the game's title
    folder: PathBuf,
    /// A template, or a bundled game to remix [default: blank]
    #[arg(long, short, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(starting_points()))]
    template: Option<String>,
}

/// clap keeps these for as long as the program runs.
fn starting_points() -> impl Iterator<Item = &'static str> {
    project::starting_points().into_iter().map(|name| &*name.leak())
}

pub fn run(args: &Args) -> Outcome {
    let (carts, folder) = (project::carts_in(&args.folder), for_shell(&args.folder));
    let (mut done, mut cart, mut code) =
        (format!("Made {folder}"), ".".to_owned(), "main.lua or sprites.png");
    if let Some(first) =
        carts.iter().min_by_key(|cart| !cart.file_name().to_lowercase().ends_with(".p8"))
    {
        let is_folder = first.disk_path() == Some(&args.folder);
        let name =
            if is_folder { "main.lua".to_owned() } else { for_shell(first.file_name().as_ref()) };
        if args.template.is_some() {
            let advice = "leave out --template to adopt it, or choose another folder";
            return Err(format!("{name} is already there, so nothing was written; {advice}").into());
        }
        project::adopt(&args.folder)?;
        (done, code) = (
            format!("Adopted {name} in {folder}, and added the files for editors, tests and git"),
            "the cart",
        );
        if !is_folder {
            cart = name;
        }
    } else {
        project::create(&args.folder, args.template.as_deref().unwrap_or(project::TEMPLATES[0]))?;
    }
    writeln!(
        io::stdout(),
        "{done}. Type:

  cd {folder}
  fantasy-console run {cart} --watch

Then change {code}, and save: the game follows. Later on:

  fantasy-console check {cart}                    find mistakes, and see the size
  fantasy-console test {cart}                     run tests/*.lua
  fantasy-console export {cart} dist/game.html    ship it as a web page"
    )?;
    Ok(())
}

fn for_shell(path: &Path) -> String {
    let path = printable_path(path);
    let needs_quotes = path.contains(|c: char| !c.is_alphanumeric() && !"-_./\\:".contains(c));
    match needs_quotes {
        false => path,
        // cmd knows no single quotes, and no name on Windows has a double one.
        true if cfg!(windows) => format!("\"{path}\""),
        true => format!("'{}'", path.replace('\'', "'\\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::for_shell;

    #[test]
    fn a_name_is_quoted_for_this_systems_shell() {
        assert_eq!(for_shell("my-game".as_ref()), "my-game");
        let quoted = if cfg!(windows) { r#""jo's game""# } else { r"'jo'\''s game'" };
        assert_eq!(for_shell("jo's game".as_ref()), quoted);
    }
}
