//! Code that is larger or deeper than LuaJIT takes, or that hides what it does from the compiler.

use super::*;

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

#[test]
fn a_function_can_be_replaced_under_a_name_that_is_not_spelt() {
    let stores = [
        "_ENV[chr(115,103,110)]=mine",
        "_ENV[sub('xsgnx',2,4)]=mine",
        "local key=chr(115,103,110) _ENV[key]=mine",
        "key=sub('xsgnx',2,4) rawset(_ENV,key,mine)",
        "rawset(_ENV,'sg'..'n',mine)",
        "local names={chr(115,103,110)} _ENV[names[1]]=mine",
        "function set(where,name) where[name]=mine end set(_ENV,'sg'..'n')",
        "for name,value in pairs(_ENV) do if value==sgn then _ENV[name]=mine end end",
        "local _ENV={['sg'..'n']=mine,printh=printh}",
        "local mine,show=mine,printh \
         local _ENV=setmetatable({},{__index=function(_,name) return #name==3 and mine or show end})",
    ];
    for store in stores {
        let code = format!("function mine() return 7 end {store} printh(sgn(-2))");
        assert_eq!(output(&code), ["7"], "{store}");
    }
}

#[test]
fn so_can_a_glyph_and_each_function_that_a_loop_walks_with() {
    let start = "function set(name,value) _ENV[sub(name,2)]=value end \
        function upto(last,n) n=(n or 0)+1 if n<=last then return n,n*10 end end \
        function walk(last) return upto,last end";
    let cases = [
        ("set('x❎',9) printh(❎)", "9"),
        ("set('xall',walk) for n in all(3) do printh(n) end", "1 2 3"),
        ("set('xall',walk) for n,m in all(2) do printh(n+m) end", "11 22"),
        ("set('xpairs',walk) for n,m in pairs(2) do printh(n+m) end", "11 22"),
        ("set('xipairs',walk) for n,m in ipairs(2) do printh(n+m) end", "11 22"),
        ("set('xnext',upto) for n,m in next,2 do printh(n+m) end", "11 22"),
        ("set('xforeach',function(n,f) f(n+1) end) foreach(4,function(n) printh(n) end)", "5"),
        ("set('xprinth',nil) local _ENV={} printh(1)", "error"),
    ];
    for (code, expected) in cases {
        for passes in [Passes::ALL, Passes::NONE] {
            let lines = output_with(&format!("{start} {code}"), passes);
            assert_eq!(lines.map_or("error".into(), |lines| lines.join(" ")), expected, "{code}");
        }
    }
}

#[test]
fn a_local_env_hides_no_call_of_a_function_that_the_cart_leaves_alone() {
    let uses = "for n in all{1} do printh(n) end for _,n in pairs{2} do printh(n) end \
        for _,n in next,{3} do printh(n) end foreach({4},function(n) printh(n) end) \
        local size=abs printh(size(-❎))";
    assert_eq!(output("do local _ENV printh(abs(-❎)) end"), ["5"]);
    assert_eq!(output(&format!("local _ENV={{}} {uses}")), ["1", "2", "3", "4", "5"]);
}
