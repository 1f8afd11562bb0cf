use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::author::Size;
use crate::machine::{Fixed, Input};
use crate::runtime::{Console, MemoryHost, Options};

fn minified(code: &str) -> Cart {
    let cart = Cart::from_code("a", code);
    Cart { code: minify(&cart).unwrap(), ..cart }
}

/// What a cart logs, and whether it fails.
fn behaviour(cart: &Cart) -> (Vec<String>, bool) {
    let log = Rc::new(RefCell::new(Vec::new()));
    let lines = log.clone();
    let host = MemoryHost::default().logging(move |line| lines.borrow_mut().push(line.to_owned()));
    let mut console = Console::new(cart, Box::new(host), Options::default()).unwrap();
    let fails = (0..4).any(|_| console.tick(&Input::default()).is_err());
    (log.take(), fails)
}

#[test]
fn the_title_and_author_stay() {
    let text = minified("-- game\n-- by ann\n-- more\ncls( 1 ) -- clear").code.text;
    assert_eq!(p8scii::to_unicode(&text), "--game\n--by ann\ncls(1)");
}

#[test]
fn each_shorter_form_saves_its_tokens() {
    let cases = [
        ("x=(rnd()*2)+1 ?x", "x=rnd()*2+1 ?x"),
        ("cls(0xfffe^t())", "cls(2^t())"),
        ("printh('a') print(1,2)", "printh'a' ?1,2"),
        ("size=8 local half=size/2 cls(half)", "cls(4)"),
        (
            "function a() b() end function b() end function _draw(n) return end",
            "function _draw()end",
        ),
        ("a=rnd() b={} c=nil cls(a,b,c)", "a,b,c=rnd(),{} cls(a,b,c)"),
        ("a.b['c']=a.b['c']+1-t()", "a.b.c+=1-t()"),
        ("a={1,-2,0.5,'up'} cls(a)", "a=split'' cls(a)"),
        ("cls(flr(t()/2),not(a==b))", "cls(t()\\2,a!=b)"),
        ("if a then if b then c() end end", "if a and b then c() end"),
        ("if a then b() else if c then d() end end", "if a then b() elseif c then d() end"),
        ("debugging=false if debugging then b() end for i=1,2,1 do end", "for i=1,2 do end"),
    ];
    for (code, like) in cases {
        let text = minified(code).code.text;
        let tokens = [&text, like.as_bytes()].map(|code| Size::of(code).tokens.used);
        assert_eq!(tokens[0], tokens[1], "{}", p8scii::to_unicode(&text));
    }
}

#[test]
fn code_that_depends_on_order_scope_or_brackets_does_the_same() {
    let cases = [
        "a=rnd() b=a a=2 a=3 printh(a..b)",
        "function f() return a end a=rnd() b=f() printh(b)",
        "function f() printh(a) end f() a=1 f()",
        "function _init() printh(a) a=1 printh(a) end",
        "goto on a=1 ::on:: printh(a)",
        "p={} q=p p.x=1 y=q.x p[1]=2 n=#q printh(y..n)",
        "p={} old=p function f() p={} end x=f() p.y=1 printh(old.y,x)",
        "local a=rnd() local f=function() return a end local a=2 printh(f()..a)",
        "function f() return 1 end local f=function() return f()+1 end printh(f())",
        "function f() return 1,2 end a=f() b=nil printh(#{(f())}..#{(f()),f()}..tostr(b)..a)",
        "x=rnd(1)+2 printh((-x)^2 ..-x^2 ..2^-x..x-(1-x)..x/(2*x)..(x..1)+1 ..(-2)^x\\1)",
        "x=rnd() x=x-1+2 x=x*2+1 printh(x)",
        "n=0 v=setmetatable({},{__add=function() return n end}) n=1 m=v+1 printh(m)",
        "v=setmetatable({},{__index=function() return n end}) n=1 m=v.x printh(m)",
        "speed=1 _ENV.speed=2 y=speed printh(y) do local _ENV={p=printh} a={1,2} p(#a) end",
        "p=printh _ENV={p=p} x=1 p(x)",
        "b={n=1} function b:f() local g=function(self) return self end return g(2)+self.n end printh(b:f())",
        "f=printh if t()<1 then (f or g)(1) end x=f;(x)(2) if f then do return end end f(3)",
        "repeat local done=t()<1 until done printh'\\0001\\'\"\\\\\\r' printh[[a\n\n\n\nb]]",
        "a={'1','x,y',-0.1} b={0.1,'x'} printh(type(a[1])..a[2]..tostr(a[3],1)..tostr(b[1],1))",
        "local function _init() printh(1) end",
    ];
    for code in cases {
        let (small, whole) = (minified(code), behaviour(&Cart::from_code("a", code)));
        assert_eq!(behaviour(&small), whole, "{code}\n{}", p8scii::to_unicode(&small.code.text));
        assert!(!whole.1, "{code}");
    }
}

#[test]
fn every_number_is_spelled_exactly() {
    for value in (i32::MIN..i32::MAX).step_by(300_007).chain(-70..70).map(Fixed::from_bits) {
        let spelling = literals::number(value);
        let read = match spelling.strip_prefix(b"-") {
            Some(digits) => Fixed::parse(digits).map(|value| -value),
            None => Fixed::parse(&spelling),
        };
        assert_eq!(read, Some(value));
    }
}
