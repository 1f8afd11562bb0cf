use super::*;

fn source(code: &str) -> Source {
    let mut source = Source::default();
    source.append_utf8(Location { file: "main.lua", line: 1 }, code.as_bytes());
    source
}

/// Each finding as `message: help`.
fn findings(code: &str) -> Vec<String> {
    let describe =
        |found: Finding| format!("{}: {}", found.message, found.help.unwrap_or_default());
    check(&source(code)).into_iter().map(describe).collect()
}

#[test]
fn each_kind_of_mistake_gets_its_advice() {
    let cases = [
        (
            "player={} ?palyer.x,palyer.y",
            "`palyer` is read but never set, so it is nil: did you mean `player`?",
        ),
        ("score+=1", "`score` is read but never set"),
        ("CLS()", "did you mean `cls`?"),
        ("function f() g() end\nlocal function g() end", "the local `g` at main.lua:2 comes later"),
        ("do local x=1 end ?x", "is in another block"),
        (
            "?math.floor(1)",
            "`math.floor` is standard Lua, which the console does not have: use flr(x)",
        ),
        ("table.insert({},1)", "use add(t, value)"),
        ("?string.rep('a',2)", "the string functions here are"),
        ("s='a' ?s:sub(1,1)", "use sub(s, from, to)"),
        ("map={}\nmap(0,0)", "this replaces the function `map`, which main.lua:2 calls"),
        ("function draw() end", "nothing calls `draw`: the console calls `_draw`"),
        ("best=40000", "this number wraps round to -25536"),
        ("?'café'", "'é' is not one of the console's characters"),
        ("if x then\n\u{a0} cls() end", "the console has no '\\u{a0}' (U+00A0)"),
        ("print(“hi there”)", "the console has no '“'"),
        ("?btn(⬅)", "write ⬅️, which ends in"),
    ];
    for (code, wanted) in cases {
        let found = findings(code);
        assert!(found.len() == 1 && found[0].contains(wanted), "{code}: {found:?}");
    }
    assert_eq!(findings("?math.floor(math.abs(math.floor(1)))").len(), 2);
}

#[test]
fn sound_code_is_left_alone() {
    let cases = [
        "function _draw() ?x,⬅️,░ end function _init() x=-32768 end -- café",
        "function move(_ENV) x+=speed end move{x=1,speed=2}",
        "_ENV['lives']=3 ?lives",
        "a={b={}} function a.b:sub() end a.b:sub()",
        "time=0 time+=1 poke(0x8000,1)",
        "local old=map map=function() old() end map()",
        "function update() end function _update60() update() end",
        "?debug,65535 -- check: allow debug, 65535",
    ];
    for code in cases {
        assert_eq!(findings(code), [""; 0], "{code}");
    }
}

#[test]
fn a_finding_points_at_the_authors_own_column() {
    let source = source("x=1\n?'é⬅️' y=)");
    let text = check(&source)[0].render(&source, Path::new("game"), false);
    let path = Path::new("game").join("main.lua");
    assert!(text.starts_with("error: expected a value, found ')'"), "{text}");
    assert!(
        text.contains(&format!("{}:2:10\n", path.display())) && text.contains("?'é⬅️' y=)"),
        "{text}"
    );
}

#[test]
fn an_error_at_the_very_end_can_be_shown() {
    for code in ["x=", "x=\n", "x='\\é'", "\u{1b}[2J"] {
        let source = source(code);
        let text = check(&source)[0].render(&source, Path::new(""), false);
        assert!(text.starts_with("error") && !text.contains('\u{1b}'), "{text}");
    }
}
