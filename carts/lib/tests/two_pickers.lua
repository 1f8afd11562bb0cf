-- tests for the word games in which each side picks a part.

local function await_solved()
 run_until(function() return round.solved end,"the word")
end

test("one player works both sides from pad 1",function()
 start_playing()
 local left,right=await_picker()
 press"right"
 choose(right,right.answer,"")
 choose(left,left.answer,"")
 await_solved()
 expect(dget(round.slot),2)
end)

test("once pad 2 joins, each pad moves only its own side",function()
 start_together()
 local left,right=await_picker()
 press"2:down"
 expect({left.cursor,right.cursor},{1,2})
 press"right"
 press"up"
 expect({left.cursor,right.cursor},{2,2})
 choose(right,right.answer,"2:")
 choose(left,left.answer,"")
 await_solved()
end)

test("pad 1 gets both sides back when pad 2 has gone",function()
 start_together()
 local left,right=await_picker()
 choose(left,left.answer,"")
 step(900)
 press"right"
 choose(right,right.answer,"")
 await_solved()
end)

test("pad 2 keeps its side while it waits for a slow friend",function()
 start_together()
 local left,right=await_picker()
 choose(right,right.answer,"2:")
 step(1000)
 expect({pad_for(2),right.active},{1,true})
end)

test("a click picks a part",function()
 start_playing()
 for picker in all{await_picker()} do
  local x,y=place_of(picker,picker.answer)
  for buttons=1,0,-1 do mouse(x,y,buttons) step() end
 end
 await_solved()
end)

test("a mistake gets encouragement, then a hint, and the right half is kept",function()
 start_playing()
 local left,right=await_picker()
 choose(left,wrong_part(left),"")
 choose(right,right.answer,"")
 await_picker()
 expect({round.mistakes,round.hinting,right.picked},{1,false,right.answer})
 choose(left,wrong_part(left),"")
 await_picker()
 expect({round.mistakes,round.hinting},{2,true})
 choose(left,left.answer,"")
 await_solved()
 expect(dget(round.slot),1)
end)

test("the pickers leave every picture 48 pixels, within PICO-8's CPU",function()
 play_until(function()
  if scene==playing and round.pickers[1] and round.pickers[1].active then
   assert(round.card_size>47.9 and frame_cpu()<1,round.word)
  end
  return scene==ending
 end)
end)
