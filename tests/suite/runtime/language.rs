//! Runs each file in tests/language and tests/checks, with each optimisation on and off.

use std::path::{Path, PathBuf};

use super::*;

const SAME: &str = "local assert=assert function same(got,want) assert(got==want,tostr(got)..' is not '..tostr(want)) end ";

fn files_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

fn pass_choices() -> [Passes; 6] {
    [
        Passes::ALL,
        Passes::NONE,
        Passes { inline_arithmetic: false, ..Passes::ALL },
        Passes { bind_builtins: false, ..Passes::ALL },
        Passes { lower_loops: false, ..Passes::ALL },
        Passes { hoist_closures: false, ..Passes::ALL },
    ]
}

#[test]
fn language_files_run_to_their_end() {
    for file in files_in("language") {
        let text = std::fs::read_to_string(&file).unwrap();
        let code = format!("{SAME}local log=printh {text}\nlog'end'");
        for passes in pass_choices() {
            let log = output_with(&code, passes)
                .unwrap_or_else(|error| panic!("{file:?}, {passes:?}: {error}"));
            assert_eq!(log, ["end"], "{file:?}");
        }
    }
}

#[test]
fn self_checking_carts_pass() {
    for file in files_in("checks") {
        let cart = Cart::load(&file).unwrap();
        for passes in pass_choices() {
            let options = Options { passes, ..Options::default() };
            let log = Rig::with(&cart, MemoryHost::default(), options).unwrap().run(10).unwrap();
            assert!(matches!(&log[..], [done] if done.starts_with("DONE")), "{file:?}: {log:?}");
        }
    }
}

fn numbered(count: usize, piece: impl Fn(usize) -> String, separator: &str) -> String {
    (1..=count).map(piece).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_function_may_capture_more_than_luajit_allows() {
    let names = |prefix: &str, separator| numbered(70, |n| format!("{prefix}{n}"), separator);
    let values = numbered(70, |n| n.to_string(), ",");
    let code = format!(
        "local {}={values} a1=1
         function make({}) return function() b1+=1 return {}+{} end end
         local first,second=make({values}),make({values})
         first() printh(first()..' '..second())",
        names("a", ","),
        names("b", ","),
        names("a", "+"),
        names("b", "+"),
    );
    assert_eq!(output(&code), ["4972 4971"]);
}

#[test]
fn deep_and_long_code_loads() {
    let cases = [
        (format!("printh({}x{})", "(".repeat(95), "*x+1)".repeat(95)), "96"),
        (format!("printh({}x{})", "abs(x+".repeat(90), ")".repeat(90)), "91"),
        (
            format!(
                "local t={}x{} printh(t{})",
                "{".repeat(190),
                "}".repeat(190),
                "[1]".repeat(190)
            ),
            "1",
        ),
        (format!("printh(x{})", "*x".repeat(3000)), "1"),
        (format!("printh(x{})", "+x".repeat(30_000)), "30001"),
        (format!("printh(x{})", " and x".repeat(30_000)), "1"),
        (format!("printh(#(x{}))", "..x".repeat(3000)), "3001"),
        (format!("y=0 for i=1,2 do {} end printh(y)", "y+=x ".repeat(10_000)), "20000"),
        (
            format!(
                "function f(...) repeat local y=2 until y{}==... printh(...) end f(2)",
                "*x".repeat(99)
            ),
            "2",
        ),
        (format!("{}printh(x){}", "if x then ".repeat(190), " end".repeat(190)), "1"),
    ];
    for (code, expected) in cases {
        assert_eq!(output(&format!("x=1 {code}")), [expected], "{}", &code[..40]);
    }
}
