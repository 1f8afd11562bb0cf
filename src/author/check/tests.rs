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
        ("game_over=t()>1 if game_ovr then cls(game_over) end", "did you mean `game_over`?"),
        ("if boss then cls(boss.x) end", "`boss` is read but never set"),
        ("cls(t()+size or 1)", "`size` is read but never set"),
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

/// Each finding as an editor gets it.
fn lines(code: &str) -> Vec<String> {
    let source = source(code);
    review(&source).iter().map(|found| found.to_line(&source, Path::new(""))).collect()
}

#[test]
fn slips_get_a_note_and_fail_nothing() {
    let cases = [
        (
            "function f() end\nfunction g() f() end\nfunction f() end g()",
            "3:10: note: `f` is defined twice; this replaces the one at main.lua:1",
        ),
        ("a={} function a.go() end function a:go() end", "`a:go` is defined twice"),
        ("score=0 socre=1 ?score", "`socre` is set but never read; did you mean `score`?"),
        ("p={speed=1} ?p.sped", "the field `sped` is read but never set; did you mean `speed`?"),
        ("p={} p.lives,p.x=1,2 ?p.live", "did you mean `lives`?"),
        ("if (cheats) cls(cheats or 2)", "note: `cheats` is read but never set"),
        ("if t()>1 and cheats then cls(not cheats,cheats~=nil) end", "note: `cheats` is read"),
        ("function spare() end", "`spare` is never used"),
        ("local function spare() end", "`spare` is never used"),
    ];
    for (code, wanted) in cases {
        let found = lines(code);
        assert!(found.len() == 1 && found[0].contains(wanted), "{code}: {found:?}");
        assert_eq!(findings(code), [""; 0]);
    }
}

#[test]
fn idioms_get_no_note() {
    let cases = [
        "function _draw() end old=_draw function _draw() old() end",
        "function f() end if t()>0 then function f() end end f()",
        "a={} function a.go() end a={} function a.go() end",
        "camx,camy,speed1,speed2=1,2,3,4 ?camx,speed1",
        "p={flip_x=true} ?p.flip_y",
        "p={speed=1} p['sped']=2 ?p.sped",
        "function on_hit() end _ENV['on_'..'hit']()",
        "function spare() end -- check: allow spare",
        "a={} function a:grow() end a:grow()",
    ];
    for code in cases {
        assert_eq!(lines(code), [""; 0], "{code}");
    }
}

#[test]
fn a_missing_end_is_found_by_the_indentation() {
    let code = "function a()\n for i=1,2 do\n  if i then\n   f(function()\n    g()\n   end)\n  end\n  g()\n end\nend\nfunction b()\nend";
    for (lost, opener, last) in
        [(6, "4:6", 5), (7, "3:3", 6), (9, "2:2", 8), (10, "1:1", 9), (12, "11:1", 11)]
    {
        let cut = |(line, number): (&str, u32)| {
            if number == lost { line.replace("end", "") } else { line.to_owned() }
        };
        let found = &lines(&code.lines().zip(1..).map(cut).collect::<Vec<_>>().join("\n"))[0];
        assert!(found.starts_with(&format!("main.lua:{opener}: error: this '")), "{found}");
        assert!(found.ends_with(&format!("after main.lua:{last}")), "{found}");
    }
}
