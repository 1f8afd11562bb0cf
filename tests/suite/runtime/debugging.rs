//! The build with probes: its profile, its calls, its prompt and its breakpoints.

use fantasy_console::author::profile::{Report, measure};
use fantasy_console::author::random_play;
use fantasy_console::cart::{Cart, CartPath};
use fantasy_console::machine::Input;
use fantasy_console::runtime::{Console, MemoryHost, Options, Stops};

use super::Rig;

fn start(cart: &Cart, is_debugged: bool) -> Rig {
    Rig::with(cart, MemoryHost::default(), Options { is_debugged, ..Options::default() }).unwrap()
}

fn debugged(code: &str) -> Rig {
    start(&Cart::from_code("main", code), true)
}

fn profile(code: &str, ticks: usize) -> Report {
    let steps = random_play(Input::default(), 0).take(ticks);
    measure(&mut debugged(code).console, steps).0.unwrap()
}

fn ask(console: &mut Console, line: &str, call: usize) -> String {
    console.prompt(line, call, 60).unwrap_or_else(|error| error.message)
}

fn calls(console: &Console) -> Vec<String> {
    let calls = console.calls().into_iter();
    calls
        .map(|call| format!("{} {} {}", call.function, call.place.line, call.locals.join(" ")))
        .collect()
}

/// Each way of leaving a function or a block, and of passing between coroutines.
const TANGLE: &str = "local calls=0
local function down(n,...) calls+=1 if n==0 then return ... end return down(n-1,...) end
local function skip() for i=1,3 do if (i==2) goto next
 local x=i ::next:: ::again:: end goto done local y=1 ::done:: end
local v=setmetatable({},{__add=function(a,b) return b end,__index={go=function(s,n) return n end}})
local function via(o) return o:go(3) end
local function list(s) return unpack(split(s)) end
c=cocreate(function() while true do circfill(rnd(128),9,9) yield(down(3,1,2)) end end)
function _update()
 skip() foreach({1,2},function(x) if (x==1) return
  pset(x,v+x+via(v)) end)
 repeat local r=rnd(4) until r<1
 printh(select(2,coresume(cocreate(function() return assert(false) end))))
 printh(select('#',coresume(c))..down(30000,'deep')..stat(1)..' '..stat(0))
end
function _draw() rectfill(list'0,0,50,50,8') end";

#[test]
fn probes_change_no_frame_and_no_cycle() {
    let bundled = ["demo", "garden", "karate", "tiny-convoy", "say-what"];
    let bundled = bundled.map(|name| CartPath::find(name.as_ref()).load().unwrap());
    for cart in bundled.into_iter().chain([Cart::from_code("tangle", TANGLE)]) {
        let [mut plain, mut probed] = [false, true].map(|is_debugged| start(&cart, is_debugged));
        assert!(probed.console.take_profile(false).is_some());
        for step in random_play(Input::default(), 1).take(240) {
            assert_eq!(
                step.play(&mut plain.console).unwrap(),
                step.play(&mut probed.console).unwrap()
            );
            assert_eq!(plain.console.usage(), probed.console.usage(), "{}", cart.name);
            assert!(plain.console.machine().ram().bytes == probed.console.machine().ram().bytes);
        }
        assert_eq!(plain.log.take(), probed.log.take());
    }
}

const UNEVEN: &str = "n=0
function slow(turns)
 for i=1,turns do n+=1 end
end
function fill() cls() return 1 end
function pass() return fill() end
function _update() slow(t()==.5 and 30000 or 1000) end
function _draw() circ(pass(),pass(),9) end";

#[test]
fn the_total_is_what_stat_1_gives() {
    let (mut rig, mut loads) = (debugged(UNEVEN), Vec::new());
    for _ in 0..60 {
        let is_new = rig.tick().unwrap().new_frame;
        loads.extend(is_new.then(|| rig.console.usage().cpu));
    }
    let Report { frames, worst_frame, total, .. } = profile(UNEVEN, 60);
    assert_eq!(frames as usize, loads.len());
    assert!((total.mean - loads.iter().sum::<f64>() / f64::from(frames)).abs() < 1e-9);
    assert!((total.worst - loads[worst_frame as usize - 1]).abs() < 1e-9);
    assert!(loads.iter().all(|&load| load < total.worst + 1e-9) && total.worst > 5.0 * total.mean);
}

#[test]
fn cycles_go_to_the_line_and_the_callers_that_spent_them() {
    let stacks =
        profile(UNEVEN, 60).folded_stacks(true).replace("main.lua", "").replace("main", "");
    let amount = |stack: &str| -> f64 {
        let line = stacks.lines().find_map(|line| line.strip_prefix(stack));
        line.unwrap_or_else(|| panic!("{stack} in {stacks}")).trim().parse().unwrap()
    };
    // A turn is 7 cycles, and a frame 279,620.
    assert!((amount("_update (:7);slow (:2);:3") - 7.0 * 30000.0 / 0.27962).abs() < 100.0);
    // The second call is not taken for part of the first, nor is `circ`.
    assert!(amount("_draw (:8);pass (:6);fill (:5);:5") > 10.0 * amount("_draw (:8);:8"));
    assert_eq!(stacks.lines().count(), 6, "{stacks}");
}

#[test]
fn a_profile_lasts_through_run_and_through_an_endless_loop() {
    assert!(profile("function _update() if (t()>.5) run()\nend", 300).frames > 100);
    let stuck = profile("function _update()\n while true do end\nend", 60).summary(1, true);
    assert!(stuck[0].ends_with(":2"), "{stuck:?}");
}

#[test]
fn an_error_keeps_its_calls_and_their_locals() {
    let mut rig = debugged(
        "local speed,lives,seen=2,rnd(1)\\1,{}
         function hit(enemy,damage)
          local name='bat'
          enemy.stats.hp-=damage
         end
         function _update() for i=5,6 do hit({x=i},speed) end end",
    );
    let error = rig.run(2).unwrap_err();
    assert_eq!((error.place.unwrap().line, error.traceback.len()), (4, 2));
    let console = &mut rig.console;
    assert_eq!(calls(console), ["hit 4 enemy={x=5} damage=2 name=\"bat\"", "_update 6 i=5"]);
    assert_eq!(ask(console, "enemy.x+damage,i,seen", 0), "7, nil, {}");
    assert_eq!(ask(console, "lives=i fresh=1 ?lives", 1), "5");
    assert_eq!(console.eval("lives,fresh", 1).unwrap(), "[nil], 1");
    assert!(ask(console, "damage=3 ?damage", 0).ends_with('3'));
}

/// Which code gets compiled depends on its addresses, so there are many consoles at once.
#[test]
fn so_does_a_stack_overflow() {
    let rigs: Vec<_> =
        (0..100).map(|_| debugged("function f(n) return 1+f(n+1) end f(0)")).collect();
    for mut rig in rigs {
        assert!(rig.run(60).unwrap_err().message.contains("stack overflow"));
        assert!(rig.console.calls().len() > 10);
    }
}

#[test]
fn the_prompt_assigns_locals_that_the_cart_never_does() {
    let code = "local speed,side,pick=2,rnd(1)\\1,min
        function step() local sum,one=0,1
         for i=1,500 do sum+=speed*one+pick(0,1) end
         printh(sum..' '..flr(side)) if (bad) bad()
        end ";
    for ending in ["_update60=step", "while true do step() flip() end"] {
        let mut rig = debugged(&format!("{code}{ending}"));
        assert_eq!(rig.run(9).unwrap().last().unwrap(), "1000 0");
        assert_eq!(ask(&mut rig.console, "speed,side,pick=3,7.5,max", 0), "");
        assert_eq!(rig.run(2).unwrap().last().unwrap(), "2000 7");
        ask(&mut rig.console, "bad=1", 0);
        rig.run(2).unwrap_err();
        assert!(ask(&mut rig.console, "one=2", 0).contains("constant"));
    }
}

#[test]
fn the_prompt_sees_locals_however_many_there_are() {
    let names: Vec<_> = (0..70).map(|index| format!("v{index}")).collect();
    let declarations: String = names.iter().map(|name| format!("local {name}={{1}} ")).collect();
    let mut rig =
        debugged(&format!("{declarations} function _draw() printh(#{}) end", names.join("+#")));
    rig.run(2).unwrap();
    assert_eq!(ask(&mut rig.console, "v0,v69={},{} return v1", 0), "{1}");
    assert_eq!(rig.run(2).unwrap(), ["68"]);
    // There is no room for probes here.
    let declarations: String = (0..199).map(|index| format!("local v{index}=rnd() ")).collect();
    assert_eq!(debugged(&(declarations + "printh(1)")).run(2).unwrap(), ["1"]);
}

#[test]
fn the_prompt_shows_whole_tables() {
    let console = &mut debugged("").console;
    let shown = ask(
        console,
        "t={a={b={c={d=1.5}}},[true]=false} t.t=t for i=1,500 do t[i]=i end return t",
        0,
    );
    let shown = shown.replace([' ', '\n'], "");
    assert!(shown.starts_with("{1,2,3,"), "{shown}");
    assert!(shown.ends_with(",500,[true]=false,a={b={c={d=1.5}}},t={...}}"), "{shown}");
    assert_eq!(ask(console, "?'a'..1", 0), "a1");
    assert_eq!(ask(console, "for i=1,2 do print(i) end", 0), "1\n2");
    assert!(console.machine().ram().bytes[0x6000..0x8000].iter().all(|&pixels| pixels == 0));
}

#[test]
fn a_breakpoint_changes_nothing() {
    let code = "c=cocreate(function() for n=1,99 do
         sfx(0) pset(n,0,7)
         printh(n..' '..stat(1)..' '..stat(20)..' '..t()) yield()
        end end)
        function _update() coresume(c) end";
    let (mut rig, mut seen) = (debugged(code), Vec::new());
    let place = rig.console.stop_for(&rig.console.files_with_code()[0], 2).unwrap();
    let stops = Stops { lines: vec![(place.file, place.line)], is_every_line: false };
    for _ in 0..4 {
        rig.console.stop_at(&stops);
        rig.tick().unwrap();
        if rig.console.is_stopped() {
            seen.push(ask(&mut rig.console, "n", 0));
            rig.console.stop_at(&Stops { is_every_line: true, ..Stops::default() });
            rig.console.go_on().unwrap();
            assert_eq!(calls(&rig.console)[1..], ["_update 5 "]);
            assert_eq!(rig.console.calls()[0].place.line, 3);
            assert!(rig.console.go_on().unwrap().new_frame);
        }
    }
    assert_eq!(seen, ["1", "2"]);
    assert_eq!(rig.run(4).unwrap(), Rig::new(code).run(8).unwrap());
}

#[test]
fn only_the_coroutine_errors_that_a_cart_ignores_are_given() {
    let mut rig = Rig::new(
        "function failing(text) return cocreate(function() assert(false,text) end) end
         function _update()
          coresume(failing'dropped')
          if (not coresume(failing'tested')) x=1
          local ok,why=coresume(failing'taken')
          printh(select(2,coresume(failing'passed')))
         end",
    );
    rig.run(10).unwrap();
    let errors = rig.console.take_ignored_errors();
    assert_eq!(Vec::from_iter(errors.iter().map(|error| &error.message)), ["dropped", "tested"]);
    rig.run(10).unwrap();
    assert_eq!(rig.console.take_ignored_errors(), []);
}

#[test]
fn the_frame_rate_is_the_one_that_is_reached() {
    for (turns, rate) in [(1, 30), (6, 15)] {
        let mut rig =
            Rig::new(&format!("function _draw() for i=1,{turns} do for j=1,30000 do end end end"));
        rig.run(60).unwrap();
        assert_eq!((rig.console.usage().frame_rate, rig.console.stall()), (rate, None));
    }
}
