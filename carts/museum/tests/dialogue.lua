-- tests of ../../lib/dialogue.lua, in a scene of their own.

local script={
 lines={"a $ day, ^sir^.","$!"},
 options={{"fine","foul"},{"hello","goodbye","well"}}
}

local function show(script,settings)
 local talk=new_dialogue(script,settings)
 set_scene({
  update=function() update_dialogue(talk) end,
  draw=function()
   cls()
   draw_dialogue(talk,0,0)
  end
 })
 return talk
end

local function colour_in(left,right)
 for x=left,right do
  for y=0,4 do
   if (pget(x,y)>0) return pget(x,y)
  end
 end
end

test("marks have no width, and wide glyphs have 8 pixels",function()
 expect(dialogue_width("$^"),0)
 expect(dialogue_width("a^♥^$b"),16)
end)

test("rows break at spaces and newlines",function()
 expect(wrap("one two three\nfour",28),{"one two","three","four"})
 expect(wrap("^one^ $two 12",28,dialogue_width),{"^one^ $two","12"})
 expect(wrap("a unbreakable b",16),{"a","unbreakable","b"})
end)

test("text types a character a frame and waits at a mark",function()
 local talk=show(script)
 step()
 expect(talk.typed,1)
 step(60)
 expect({talk.typed,talk.menu},{2,{1,2}})
end)

test("a choice replaces its mark, highlighted",function()
 local talk=show(script)
 step(20)
 press("down")
 press("o")
 step(20)
 expect(talk.text,"a ^foul^ day, ^sir^.")
 expect(talk.picks,{2})
 expect({colour_in(0,3),colour_in(8,23),colour_in(28,39),colour_in(48,59)},{7,14,7,14})
end)

test("hurrying stops at a mark and does not choose",function()
 local talk=show(script)
 press("o")
 press("o")
 expect({talk.menu,talk.picks},{{1,2},{}})
end)

test("picks play back without asking",function()
 local talk=show(script,{picks={1,3},pause=5})
 step(60)
 expect({talk.done,talk.text},{true,"^well^!"})
end)

test("a glyph keeps its own colour inside a highlight",function()
 show({lines={"^♥a^"}},{glyph_colours={["♥"]=8}})
 step(5)
 expect({colour_in(0,7),colour_in(8,11)},{8,14})
end)

test("a shuffled menu puts every option first at times",function()
 local first={}
 for try=1,40 do
  local talk=new_dialogue({lines={"$"},options={{"a","b","c"}}},{shuffle=true})
  update_dialogue(talk)
  first[talk.menu[1]]=true
  expect(talk.menu[1]*talk.menu[2]*talk.menu[3],6)
 end
 expect(first,{true,true,true})
end)
