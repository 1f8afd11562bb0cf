//! Starting carts, running their Lua, and recording GIFs.

use std::hint::black_box;
use std::time::Duration;

use fantasy_console::cart::{Cart, bundled};
use fantasy_console::compiler::Passes;
use fantasy_console::machine::Input;
use fantasy_console::player::capture::GifWriter;
use fantasy_console::runtime::{Console, MemoryHost, Options};

use crate::timing::best_of;

/// A minute of play.
const TICKS: u32 = 3600;

/// Each keeps the CPU busy in one way for as long as it runs.
const KERNELS: [(&str, &str); 6] = [
    ("Arithmetic", "x=1 while 1 do for i=0,127 do x=x*0.99+sin(i/128)*i/7 end end"),
    ("Pixels", "while 1 do for y=0,127 do for x=0,127 do pset(x,y,x^^y) end end end"),
    (
        "Objects",
        "o={} for i=1,99 do add(o,{x=i,d=1}) end while 1 do foreach(o,function(p) p.x+=p.d end) end",
    ),
    (
        "New tables",
        "function v(x,y) return {x=x,y=y} end k={} while 1 do for i=1,99 do k[i]=v(i,-i) end end",
    ),
    (
        "`pairs` over names",
        "t={a=1,b=2,c=3,d=4,e=5} while 1 do u={} for k,v in pairs(t) do u[k]=v end end",
    ),
    ("Strings", "while 1 do s='' for i=1,40 do s..=i..',' end l=split(s) end"),
];

pub fn run() {
    starting();
    println!(
        "\n| Lua at PICO-8's full speed | µs a tick | With no optimisation |\n| --- | ---: | ---: |"
    );
    for (name, code) in KERNELS {
        let [fast, plain] = [Passes::ALL, Passes::NONE]
            .map(|passes| tick_time(&Cart::from_code(name, code), passes));
        println!("| {name} | {:.0} | {:.0} |", micros(fast), micros(plain));
    }
    println!(
        "\n| Cart, under random buttons | µs a tick | µs a tick more for a GIF |\n| --- | ---: | ---: |"
    );
    for path in bundled::all() {
        let cart = path.load().expect("bundled carts load");
        let plain = tick_time(&cart, Passes::ALL);
        println!(
            "| {} | {:.0} | {:.0} |",
            cart.name,
            micros(plain),
            micros(gif_time(&cart).saturating_sub(plain))
        );
    }
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn start(cart: &Cart, passes: Passes) -> Console {
    let options = Options { passes, ..Options::default() };
    Console::new(cart, Box::new(MemoryHost::default()), options).expect("the cart compiles")
}

/// From a file on disk to a console that is ready for its first tick.
fn starting() {
    println!("| Characters of code | ms to load and compile |\n| ---: | ---: |");
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for size in [0, 65_535, 655_350] {
        let file = folder.path().join(format!("{size}.lua"));
        let code = real_code(size);
        std::fs::write(&file, &code).expect("the file is written");
        let time = best_of(20, || {
            drop(black_box(start(&Cart::load(&file).expect("it loads"), Passes::ALL)))
        });
        println!("| {} | {:.1} |", code.chars().count(), micros(time) / 1e3);
    }
}

/// The bundled carts' code, one after another, for as long as it stays within `size` characters.
fn real_code(size: usize) -> String {
    let mut code = String::new();
    for path in bundled::all().into_iter().cycle().take(200) {
        let text = path.load().expect("bundled carts load").code.text;
        if code.len() + text.len() > size {
            continue;
        }
        code += &format!("do\n{}\nend\n", fantasy_console::cart::p8scii::to_unicode(&text));
    }
    code
}

fn play(console: &mut Console, mut each_tick: impl FnMut(&mut Console)) {
    let mut input = Input::default();
    for tick in 0..TICKS {
        input.pads[0].held = ((tick / 10).wrapping_mul(2_654_435_761) >> 26) as u8;
        console.tick(&input).expect("the cart runs");
        each_tick(console);
    }
}

fn tick_time(cart: &Cart, passes: Passes) -> Duration {
    best_of(3, || play(&mut start(cart, passes), |_| ())) / TICKS
}

fn gif_time(cart: &Cart) -> Duration {
    let record = || {
        let mut gif = GifWriter::new(std::io::sink()).expect("a sink takes anything");
        play(&mut start(cart, Passes::ALL), |console| {
            gif.push(console.frame()).expect("a sink takes anything")
        });
    };
    best_of(2, record) / TICKS
}
