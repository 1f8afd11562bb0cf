use crate::program::assert_says;
use crate::pty::Home;

/// It takes names that the tests and their harness also use.
const GAME: &str = "local frames=0
step,type,add=1,2,3
function _init() presses,roll=0,rnd() poke(0x5f2d,1) end
function _update()
 frames+=1
 if (btnp(4)) presses+=1
 if (btn(5,1)) nothing()
end
function _draw() cls(frames) end";

fn home(tests: &str) -> Home {
    Home::with(&[("game/main.lua", GAME), ("game/tests/a.lua", tests)])
}

#[test]
fn a_test_drives_a_fresh_console() {
    let home = home(
        "test('frames',function()
          expect({frames,presses},{0,0})
          step() step(4) press('o') press('o')
          expect({frames,presses},{9,2})
          function _draw() for i=1,100 do cls() end end
          step()
          assert(frame_cpu()>0.3 and frame_cpu()<1,frame_cpu())
         end)
         test('holding',function()
          expect(frames,0)
          hold('left 2:up') mouse(5,6,1) step(2)
          expect({btn(0),btn(2,1),stat(32),stat(33),stat(34)},{true,true,5,6,1})
          hold() step()
          expect(btn(),0)
         end)
         test('replay',function()
          replay('a.input')
          expect({frames,presses},{5,1})
          printh(roll)
         end)
         test('loops',function()
          local a,b={},{}
          a.next,b.next=a,b
          expect(a,b)
         end)",
    );
    home.write("game/tests/a.input", "seed 7\n2 o\n9\n");
    home.write("roll.lua", "printh(rnd())");
    let roll = home.run(0, "run roll.lua --headless --ticks 1 --seed 7");
    assert_says(
        &home.run(0, "test game"),
        &[&format!("{roll}ok    a.lua: replay"), "4 passed, 0 failed"],
    );
    assert_says(&home.run(0, "test game hold"), &["1 passed"]);
    assert_says(&home.run(1, "test game nope"), &["no test matches"]);
}

#[test]
fn a_failure_says_what_and_where() {
    let home = home(
        "test('unequal',function() expect({1,{x=2}},{1,{x='2'}},'note') end)
         test('crash',function()
          press('2:x')
         end)
         test('button',function() press('jump') end)
         test('escape',function() expect_screen('../x') end)
         test('mash',function() mash(600) end)
         test('fine',function() end)",
    );
    home.write("game/tests/b.lua", "test('open',function()");
    let parts = [
        "note: expected \"2\", but got 2 at [2].x of {1,{x=2}}\n        tests/a.lua:1\n",
        "main.lua:7: attempt to call",
        "in _update\n        tests/a.lua:3\n",
        "'jump' is not understood",
        "not the plain name",
        "tests/a.lua:5\n          | test('button',",
        "b.lua:1:13",
        "1 passed, 6 failed",
    ];
    assert_says(&home.run(1, "test game"), &parts);
}

#[test]
fn screens_are_stored_only_on_request() {
    let home = home("test('look',function() step(3) expect_screen('look') end)");
    assert_says(&home.run(1, "test game"), &["--update"]);
    home.run(0, "test game --update");
    home.run(0, "test game");
    home.write(
        "game/main.lua",
        &format!("{GAME} function _draw() cls(3) pset(0,0,1) pset(1,0,1) end"),
    );
    assert_says(&home.run(1, "test game"), &["2 pixels differ", "look.actual.png"]);
    assert!(home.path("game/tests/look.actual.png").exists());
    home.run(0, "test game --update");
    assert!(!home.path("game/tests/look.actual.png").exists());
}

#[test]
fn a_cart_with_its_own_loop_can_be_tested() {
    let tests = "test('n',function() step(2) expect(n,3) end)";
    Home::with(&[("a.lua", "n=0 ::_:: n+=1 flip() goto _"), ("tests/a.lua", tests)])
        .run(0, "test a.lua");
}
