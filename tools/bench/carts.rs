//! Reading, checking and writing carts, at PICO-8's largest size and at ten times that.

use std::hint::black_box;

use fantasy_console::author::{Size, check::check, minify};
use fantasy_console::cart::{Cart, CartPath, MAX_CHARACTERS, Source, bundled};

use crate::timing::best_of;

pub fn run() {
    let game = bundled::load("museum").expect("a bundled cart");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let milliseconds = |work: &dyn Fn()| format!("{:.2}", best_of(9, work).as_secs_f64() * 1e3);
    let loading = |name: &str, bytes: Vec<u8>| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).expect("a writable folder");
        milliseconds(&|| {
            _ = black_box(CartPath::on_disk(&path).load().expect("the cart just written"))
        })
    };

    let carts = [game.clone(), padded(&game, MAX_CHARACTERS), padded(&game, 10 * MAX_CHARACTERS)];
    let row = |name: &str, cell: &dyn Fn(&Cart) -> String| {
        println!("| {name} | {} |", carts.each_ref().map(cell).join(" | "));
    };
    row("ms, by characters of code", &|cart| cart.code.text.len().to_string());
    row("---", &|_| "---".to_owned());
    row("Load a `.p8`", &|cart| loading("a.p8", cart.to_p8().expect("ordinary code")));
    row("Load a `.p8.png`", &|cart| {
        cart.to_png().map_or("too big".to_owned(), |png| loading("a.p8.png", png))
    });
    row("Find mistakes", &|cart| milliseconds(&|| _ = black_box(check(&cart.code))));
    row("Count and compress", &|cart| milliseconds(&|| _ = black_box(Size::of(&cart.code.text))));
    row("Minify", &|cart| milliseconds(&|| _ = black_box(minify(cart))));
}

/// The game, with other games' code in functions after it, up to about this length.
fn padded(game: &Cart, characters: usize) -> Cart {
    let others: Vec<_> = bundled::all().iter().flat_map(CartPath::load).collect();
    let mut text = game.code.text.clone();
    for other in others.iter().cycle().skip(1).take(500) {
        let function = [b"\nfunction unused()\n", &other.code.text[..], b"\nend"].concat();
        if text.len() + function.len() <= characters {
            text.extend(function);
        }
    }
    Cart { code: Source::new("a.lua", text), ..game.clone() }
}
