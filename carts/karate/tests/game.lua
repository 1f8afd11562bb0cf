#include ../../lib/tests/word_games.lua

local function await_arrows()
 run_until(function() return round.arrows and #round.arrows>0 end,"a prompt")
end

local function await_cloud()
 return await_picker(function() return round.picker end)
end

-- the first round turns hen into hat.
local function chop_hen()
 start_playing()
 await_arrows()
 press"up"
 press"down"
 await_arrows()
end

local function reach_push(pad)
 chop_hen()
 if (pad=="2:") press"2:x"
 press"right"
 choose(await_cloud(),"at",pad)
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
 expect(caption,"psst! sweep away en: ➡️")
 expect(#round.arrows,1)
 press"right"
 await_cloud()
end)

test("a wrong part is handed back",function()
 chop_hen()
 press"right"
 local cloud=await_cloud()
 choose(cloud,wrong_part(cloud),"")
 expect({round.mistakes,round.picker,cloud.picked},{1,cloud})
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
 step(10)
 expect({round.solved,round.whole,dget(1)},{true,"hat",2})
end)

test("one player pushes from both sides",function()
 reach_push""
 press"right"
 press"left"
 step(10)
 assert(round.solved)
end)

test("the mouse alone plays a round",function()
 drag(64,64)
 run_until(function() return scene==playing and not wiping() end,"the first round")
 await_arrows()
 drag(64,80,64,60,64,90)
 await_arrows()
 drag(70,85,100,85)
 local cloud=await_cloud()
 for row,part in ipairs(cloud.parts) do
  if (part=="at") drag(cloud.x,row*16+1)
 end
 await_arrows()
 drag(40,85,60,85,45,85)
 step(10)
 expect({round.solved,dget(1)},{true,2})
end)
