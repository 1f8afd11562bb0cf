-- moves: the four steps of a round, each a script that waits for its gesture.

local push_frames=30 -- the two pushes must come within a second
local gap=4 -- how far each half lies from the cut
local sfx_raise,sfx_chop,sfx_sweep,sfx_push=8,9,10,11
word_y=85
shake=0

local function gesture(arrow,side)
 return btnp(arrow,pad_for(side)) or pointer.swipe==arrow
end

-- an arrow on show is {button, x, y}.
local function await_gesture(arrow)
 round.arrows={{arrow,17,40}}
 repeat yield() until gesture(arrow,1)
 round.arrows={}
end

-- where a half's middle belongs when it lies `apart` pixels from the cut.
local function half_x(side,apart)
 return 64+(side*2-3)*(half_width(round.halves[3-side].text)+apart)
end

function lay_word(parts)
 round.whole,round.halves=parts[1]..parts[2],{}
 for side,part in ipairs(parts) do
  round.halves[side]={text=part,y=word_y}
  fighters[side].pose="ready"
 end
end

function chop()
 local panda=fighters[1]
 caption="lift your paw: ⬆️"
 await_gesture(⬆️)
 panda.pose="raise"
 sfx(sfx_raise)
 caption="now chop: ⬇️"
 await_gesture(⬇️)
 caption="hi-yah!"
 local cut=half_x(1,0)+half_width(round.halves[1].text)
 animate(7,function(t) panda.step,panda.lift=(cut-40)*t,22*t end)
 panda.pose="chop"
 wait(2)
 sfx(sfx_chop)
 confetti(cut,word_y,14,15)
 round.whole=nil
 animate(12,function(t)
  for side,half in ipairs(round.halves) do
   half.x,half.y=half_x(side,gap*t),word_y+sin(t/2)*5
  end
  shake=sin(t*3)*2*(1-t)
  panda.step,panda.lift=(cut-40)*(1-t),22*(1-t)
 end)
 panda.pose="ready"
end

function sweep(spare)
 local arrows={⬅️,➡️}
 caption="sweep off the wrong half: ⬅️➡️"
 while true do
  round.arrows={}
  for side=1,2 do
   if (side==spare or not round.hinting) add(round.arrows,{arrows[side],side*30+19,105})
  end
  repeat yield() until gesture(⬅️,1) or gesture(➡️,1)
  if (gesture(arrows[spare],1)) break
  note_mistake("psst! sweep away "..round.halves[spare].text..": "..(spare==1 and "⬅️" or "➡️"))
  local kept=round.halves[3-spare]
  animate(10,function(t) kept.x=half_x(3-spare,gap)+sin(t*2)*2 end)
 end
 round.arrows,round.hinting={}
 caption="swoosh!"
 fighters[1].pose="push"
 sfx(sfx_sweep)
 local half=round.halves[spare]
 local from=half.x
 animate(16,function(t)
  half.x,half.y=from+(spare*2-3)*90*t,word_y-40*t
  add_particle{x=half.x,y=half.y+rnd(12)-6,life=8,radius=2,colours={7,6}}
 end)
 fighters[1].pose="ready"
end

function fetch_part(spare)
 local picker=new_picker(spare,2)
 round.picker=picker
 caption="⬆️⬇️ find the new part  🅾️ pick"
 repeat await_picks{picker} until judge_picks{picker}
 round.picker=nil
 local half,kept=round.halves[spare],round.halves[3-spare]
 local kept_from=kept.x
 half.text=picker.answer
 animate(16,function(t)
  half.x,half.y=lerp(picker.x,half_x(spare,gap+3),t),lerp(33,word_y,t)
  kept.x=lerp(kept_from,half_x(3-spare,gap+3),t)
 end)
end

-- true once both sides have pushed in time, false if one push runs out.
local function await_pushes()
 local left_for={}
 repeat
  yield()
  round.arrows={}
  for side,arrow in ipairs{➡️,⬅️} do
   if gesture(arrow,side) then
    left_for[side]=push_frames
    fighters[side].pose="push"
    sfx(sfx_push)
   elseif left_for[side] then
    left_for[side]-=1
    if (left_for[side]<0) return false
   else
    add(round.arrows,{arrow,side*94-77,58})
   end
  end
 until left_for[1] and left_for[2]
 return true
end

function squish()
 caption=has_partner() and "push together: ➡️ and ⬅️" or "push: ➡️ then quickly ⬅️"
 while not await_pushes() do
  caption="nearly! both at once: ➡️ ⬅️"
  for fighter in all(fighters) do fighter.pose="ready" end
 end
 round.arrows={}
 animate(6,function(t)
  for side,half in ipairs(round.halves) do
   half.x=half_x(side,(gap+3)*(1-t))
   fighters[side].step=t*(24-half_width(round.word))
  end
 end)
 round.whole=round.word
 celebrate(64,word_y)
 animate(10,function(t)
  shake=sin(t*2)*(1-t)
  for fighter in all(fighters) do fighter.step*=1-t end
 end)
 for fighter in all(fighters) do fighter.pose="cheer" end
 wait(45)
end
