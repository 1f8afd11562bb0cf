-- tests for the word games in which each side picks a part.

local function first_pickers()
 start_playing()
 await_picker(function() return round.pickers and round.pickers[1] end)
 return unpack(round.pickers)
end

local function await_solved()
 run_until(function() return round.solved end,"the word")
end

test("one player works both sides from pad 1",function()
 local left,right=first_pickers()
 press"right"
 choose(right,right.answer,"")
 choose(left,left.answer,"")
 await_solved()
 expect(dget(1),2)
end)

test("once pad 2 joins, each pad moves only its own side",function()
 local left,right=first_pickers()
 press"2:down"
 expect({left.cursor,right.cursor},{1,2})
 press"right"
 press"up"
 expect({left.cursor,right.cursor},{3,2})
 choose(right,right.answer,"2:")
 choose(left,left.answer,"")
 await_solved()
end)

test("pad 1 gets both sides back when pad 2 has gone",function()
 local left,right=first_pickers()
 press"2:down"
 choose(left,left.answer,"")
 step(900)
 choose(right,right.answer,"")
 await_solved()
end)

test("a click picks a part",function()
 for picker in all{first_pickers()} do
  for row,part in ipairs(picker.parts) do
   if part==picker.answer then
    for buttons=1,0,-1 do mouse(picker.x,row*16+1,buttons) step() end
   end
  end
 end
 await_solved()
end)

test("a mistake gets encouragement, then a hint, and the right half is kept",function()
 local left,right=first_pickers()
 choose(left,wrong_part(left),"")
 choose(right,right.answer,"")
 run_until(function() return left.active end,"a second go")
 expect({round.mistakes,round.hinting,right.picked},{1,false,right.answer})
 choose(left,wrong_part(left),"")
 run_until(function() return left.active end,"a third go")
 expect({round.mistakes,round.hinting},{2,true})
 choose(left,left.answer,"")
 await_solved()
 expect(dget(1),1)
end)
