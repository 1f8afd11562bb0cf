use super::*;

#[test]
fn included_lines_keep_their_own_file_and_number() {
    let files = Files::new(&[
        ("game/main.lua", "a=1\n  #include ../lib/é.lua -- shared\nb=2\n#INCLUDE Data\\MAP.txt\n"),
        ("lib/é.lua", "\u{feff}c=3\r\n#include tabs.p8:1\r\nd=4"),
        ("lib/tabs.p8", &p8("__lua__\nno=0\n-->8\ne=5\nf=6\n-->8\nno=1\n__gfx__\n11\n")),
        ("game/data/map.txt", "g=7\n"),
    ]);
    assert_eq!(files.code("game"), "a=1\nc=3\ne=5\nf=6\nd=4\nb=2\ng=7");
    let code = files.load("game").code;
    let places = (1..=7).map(|line| code.locate(line)).map(|at| format!("{}:{}", at.file, at.line));
    assert_eq!(
        // A file system that ignores case finds the file under the name that was asked for.
        places
            .collect::<Vec<_>>()
            .join(" ")
            .replace("Data/MAP", if cfg!(target_os = "linux") { "" } else { "data/map" }),
        "main.lua:1 ../lib/é.lua:1 ../lib/tabs.p8:6 ../lib/tabs.p8:7 ../lib/é.lua:3 main.lua:3 \
         data/map.txt:1"
    );
}

#[test]
fn an_included_p8_file_may_be_plain_code() {
    let files = Files::new(&[("a.lua", "#include config.p8\nb=2"), ("config.p8", "a=1\n")]);
    assert_eq!(files.code("a.lua"), "a=1\nb=2");
}

#[test]
fn a_lua_file_may_start_as_a_cart_does() {
    let files = Files::new(&[("a.lua", "#include b.lua")]);
    let forms = [
        (p8("__lua__\nb=1\n__gfx__\n11\n"), 4),
        (format!("\u{feff}\r\n{}", p8("__lua__\r\nb=1")), 5),
        (p8("__lua__\n\u{feff}b=1"), 4),
        (format!("\u{feff}{}", p8("\u{feff}b=1\n")), 3),
        ("__lua__\nb=1".to_owned(), 2),
    ];
    for (text, line) in forms {
        files.write("b.lua", &text);
        files.write("game/main.lua", &text);
        assert_eq!([files.code("a.lua"), files.code("game")], ["b=1"; 2]);
        assert_eq!(files.load("a.lua").code.locate(1), Location { file: "b.lua", line });
    }
    files.write("b.lua", picture::write_frame(&Frame::default()));
    files.assert_refused("a.lua", "b.lua: it is a PNG picture");
}

#[test]
fn an_include_in_a_comment_or_string_is_only_text() {
    let inert = "--[[\n#include no\n]] s=[=[ ]]\n#include no\n]=] n=\n#included -- [[\nt='[['";
    let files = Files::new(&[("a.lua", &format!("{inert}\n#include b.lua")), ("b.lua", "b=1")]);
    assert_eq!(files.code("a.lua"), format!("{inert}\nb=1"));
}

#[test]
fn only_code_comes_from_outside_the_folder() {
    let files =
        Files::new(&[("notes.txt", "x"), ("b.lua", ""), ("game/up.lua", "#include ../notes.txt")]);
    files.assert_refused("game/up.lua", "up.lua:1: cannot include ../notes.txt: from outside");
    files.write("game/root.lua", format!("#include {}", files.path("b.lua").display()));
    files.assert_refused("game/root.lua", "by relative path");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../notes.txt", files.path("game/link.lua")).unwrap();
        files.write("game/main.lua", "#include link.lua");
        files.assert_refused("game", "from outside");
    }
}

#[cfg(unix)]
#[test]
fn a_served_cart_takes_only_code_from_inside_the_served_folder() {
    let files = Files::new(&[
        ("private/config.lua", "secret"),
        ("jam/lib.lua", "x=1"),
        ("jam/a/notes.txt", "secret"),
        ("jam/a/main.lua", "#include ../lib.lua"),
        ("jam/a/sub/b.p8", "__lua__\n#include ../notes.txt"),
    ]);
    let link = |target, name| std::os::unix::fs::symlink(target, files.path(name)).unwrap();
    link("../../private/config.lua", "jam/a/out.lua");
    link("../../private", "jam/a/private");
    link("notes.txt", "jam/a/notes.lua");
    link("jam", "served");
    let served = CartPath::all_served_from(&files.path("served"), &files.path("served")).remove(0);
    let assert_refused = |cart: &CartPath| {
        let message = cart.load().map(|cart| cart.code).unwrap_err().to_string();
        assert!(message.ends_with("inside the served folder"), "{message}");
    };
    assert_eq!(served.load().unwrap().code.text, b"x=1");
    assert_refused(&served.sibling("sub/b").unwrap());
    let outside = ["../../private/config.lua", "../../private/none.lua", "private/config.lua"];
    for name in ["notes.txt", "notes.lua", "out.lua"].into_iter().chain(outside) {
        files.write("jam/a/main.lua", format!("#include {name}"));
        assert_refused(&served);
    }
    for target in ["out.lua", "notes.txt"] {
        fs::remove_file(files.path("jam/a/main.lua")).unwrap();
        link(target, "jam/a/main.lua");
        assert_refused(&served);
    }
}

#[test]
fn includes_are_bounded() {
    let files = Files::new(&[
        ("loop.lua", "#include ./loop.lua"),
        ("tab.p8", &p8("__lua__\n#include tab.p8:2")),
    ]);
    files.assert_refused("loop.lua", "it includes itself");
    files.assert_refused(
        "tab.p8",
        "tab.p8:4: cannot include tab.p8:2: its tabs are numbered 0 to 0",
    );
    for depth in 0..17 {
        files.write(&format!("{depth}.lua"), format!("#include {}.lua\n", depth + 1));
        files.write(&format!("w{depth}.lua"), format!("#include w{}.lua\n", depth + 1).repeat(9));
    }
    files.write("17.lua", "x=1");
    files.write("w17.lua", "");
    assert_eq!(files.code("1.lua"), "x=1");
    files.assert_refused("0.lua", "limit of 16");
    files.assert_refused("w1.lua", "16 MiB");
}

#[test]
fn a_watcher_learns_of_files_that_are_missing() {
    let files = Files::new(&[("main.lua", "#include a.lua\n#include b.lua"), ("a.lua", "")]);
    let (outcome, noted) = CartPath::on_disk(files.0.path()).load_noting_files();
    assert!(
        outcome.unwrap_err().to_string().contains("main.lua:2: cannot include b.lua: there is no")
    );
    for name in ["main.lua", "a.lua", "b.lua", "assets.p8", "sprites.png"] {
        assert!(noted.contains(&files.path(name)), "{name}");
    }
}
