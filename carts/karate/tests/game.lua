local released_words="hat,cat,bat,bus,box,fox,goat,boat,bee,bed,bell,shell,star,car,cup,cake,snake,snail,frog,dog,duck,truck,train,tree"

#include ../../lib/tests/word_games.lua

local function await_arrows()
 run_until(function() return round.arrows and #round.arrows>0 end,"a prompt")
end

-- the first round turns hen into hat.
local function chop_hen(pad)
 if (pad=="2:") start_together() else start_playing()
 await_arrows()
 press"up"
 press"down"
 await_arrows()
end

local function reach_push(pad)
 chop_hen(pad)
 press"right"
 choose(await_picker(),"at",pad)
 await_arrows()
end

local function drag(...)
 local path={...}
 for i=1,#path,2 do
  mouse(path[i],path[i+1],1)
  step()
 end
 mouse(path[#path-1],path[#path],0)
 step()
end

test("each word shares exactly one part with the one before",function()
 for each in all(levels) do
  local old=each.start
  for word in all(each.words) do
   local new={parts_of(word,1)[1],parts_of(word,2)[1]}
   assert((old[1]==new[1])~=(old[2]==new[2]),word)
   old=new
  end
 end
end)

test("a chop is up and then down",function()
 start_playing()
 await_arrows()
 press"down"
 step(30)
 expect(round.whole,"hen")
 press"up"
 step(30)
 expect(round.whole,"hen")
 press"down"
 step(30)
 expect({round.whole,round.halves[1].text,round.halves[2].text},{nil,"h","en"})
end)

test("sweeping the needed half gets encouragement, then a hint",function()
 chop_hen()
 press"left"
 step(12)
 expect({round.mistakes,#round.arrows},{1,2})
 press"left"
 step(12)
 expect({round.halves[2].colour,round.arrows},{11,{{➡️,2,11}}})
 press"right"
 await_picker()
end)

test("a wrong part is handed back",function()
 chop_hen()
 press"right"
 local cloud=await_picker()
 choose(cloud,wrong_part(cloud),"")
 expect({round.mistakes,cloud.active,cloud.picked},{1,true})
end)

test("two players must push within a second of each other",function()
 reach_push"2:"
 press"right"
 press"left"
 step(32)
 press"2:left"
 step(40)
 assert(not round.solved)
 press"2:left"
 step(26)
 press"right"
 step(60)
 expect({round.solved,round.whole,dget(1)},{true,"hat",2})
end)

test("one player pushes from both sides",function()
 reach_push""
 press"right"
 press"left"
 step(60)
 assert(round.solved)
end)

test("the mouse alone plays a round",function()
 drag(64,64)
 await_round()
 await_arrows()
 drag(64,80,64,60,64,90)
 await_arrows()
 drag(70,85,100,85)
 local cloud=await_picker()
 drag(place_of(cloud,"at"))
 await_arrows()
 drag(40,85,60,85,45,85)
 step(60)
 expect({round.solved,dget(1)},{true,2})
end)

test("the two halves of every word lie apart, on the screen",function()
 play_until(function()
  if prompts[1]=="⬅️➡️" or prompts[2]=="⬅️" then
   local edges={}
   for half in all(round.halves) do
    local width=dots_across(half.text)+4
    add(edges,first_dot(half.x,width)+width*(1-#edges))
    assert(abs(half.x-64)+width*dot/2<64,round.word)
   end
   assert(edges[2]-edges[1]>=3,round.word)
  end
  return scene==ending
 end)
end)

test("a question mark holds the place of the missing part, clear of the cloud",function()
 play_until(function()
  local cloud=scene==playing and round.pickers[1]
  if cloud and cloud.active then
   local left,right=unpack(round.halves)
   local left_width,right_width=dots_across(left.text)+4,dots_across(right.text)+4
   local start=first_dot(right.x,right_width)
   expect({round.halves[round.spare].text,first_dot(left.x,left_width),start},{"?",1,left_width+2},round.word)
   assert(start+right_width<48-cloud.width,round.word)
  end
  return scene==ending
 end)
end)

test("an arrow has a point, a wide head and a shaft in the dots of 80x24",function()
 for button=⬅️,⬇️ do
  cls()
  draw_prompt{button,1,9}
  local widths={}
  for along=0,23 do
   local width=0
   for across=0,23 do
    local x,y=along,across
    if (button>=⬆️) x,y=y,x
    if (pget(x*dot+1,y*dot+1)==9) width+=1
   end
   if (width>0) add(widths,width,button%2==0 and #widths+1 or 1)
  end
  expect(widths,{1,3,5,7,9,3,3,3,3})
 end
end)
