-- moves: the four steps of a round, each a script that waits for its gesture.

local push_frames=30 -- the two pushes must come within a second
local gap=4 -- dots between the two halves
local sfx_raise,sfx_chop,sfx_sweep,sfx_push=8,9,10,11
shake=0

local function gesture(arrow,side)
 return btnp(arrow,pad_for(side)) or pointer.swipe==arrow
end

local function clear_prompts()
 round.arrows,prompts={},{}
end

local function await_gesture(arrow,symbol)
 round.arrows,prompts={{arrow,1,side_colours[1]}},{symbol}
 repeat yield() until gesture(arrow,1)
 clear_prompts()
 say()
end

local function set_poses(pose)
 for fighter in all(fighters) do fighter.pose=pose end
end

function lay_word(parts)
 round.whole=parts[1]..parts[2]
 set_poses"ready"
 say(round.whole,"let's make",round.word)
 wait(28)
 show_card()
 wait(28)
end

function chop(parts)
 local panda=fighters[1]
 instruct"lift your paw"
 await_gesture(⬆️,"⬆️")
 panda.pose="raise"
 sfx(sfx_raise)
 instruct"now chop"
 await_gesture(⬇️,"⬇️")
 caption="hi-yah!"
 local cut=half_x(parts,1,0)+(dots_across(parts[1])+4)*dot/2
 local function leap(t) panda.step,panda.lift=(cut-36)*t,42*t end
 animate(7,leap)
 panda.pose="chop"
 wait(2)
 sfx(sfx_chop)
 confetti(cut,round.word_y,20,7)
 round.whole=nil
 for side,part in ipairs(parts) do
  round.halves[side]={text=part,x=half_x(parts,side,0),y=round.word_y}
 end
 space_halves(gap,3)
 animate(10,function(t)
  shake=sin(t*3)*2*(1-t)
  leap(1-t)
 end)
 panda.pose="ready"
 say(part_clip(parts[1],1),part_clip(parts[2],2))
end

function sweep(spare)
 local arrows,half,kept={⬅️,➡️},round.halves[spare],round.halves[3-spare]
 round.spare=spare
 instruct"sweep off the wrong part"
 then_say(round.word)
 while true do
  -- each arrow has the colour of the half that it would sweep away.
  round.arrows,prompts={{⬅️,1,side_colours[1]},{➡️,2,side_colours[2]}},{"⬅️➡️"}
  if (round.hinting) half.colour,round.arrows=11,{{arrows[spare],spare,11}}
  repeat yield() until gesture(⬅️,1) or gesture(➡️,1)
  clear_prompts()
  say()
  if (gesture(arrows[spare],1)) break
  note_mistake()
  local x=kept.x
  animate(10,function(t) kept.x=x+sin(t*2)*3 end)
 end
 caption,round.hinting="swoosh!"
 fighters[1].pose="push"
 sfx(sfx_sweep)
 confetti(half.x,half.y,12,7)
 move_half(half,spare*192-224,40,12)
 fighters[1].pose="ready"
end

function fetch_part(spare)
 local picker,kept=new_picker(spare,2),round.halves[3-spare]
 local kept_x,gapped=kept.x,{kept.text,kept.text}
 gapped[spare]="?"
 picker.width+=2
 -- everybody makes room for the cloud. the word goes to the left edge.
 local shift=(dots_across(kept.text)+15)*dot/2-64
 local function make_room(t)
  picker.shown,round.card_x,kept.x=t,64-t*16,lerp(kept_x,half_x(gapped,3-spare,1)+shift,t)
  for fighter in all(fighters) do fighter.lift=-16*t end
 end
 animate(8,make_room)
 -- the cloud is on the right even for a first part, so this shows where the part will go.
 round.halves[spare]={text="?",x=half_x(gapped,spare,1)+shift,y=round.word_y}
 say()
 instruct"find the new part"
 repeat await_picks() until judge_picks()
 wait(8)
 round.halves[spare]=nil
 local parts={parts_of(round.word,1)[1],parts_of(round.word,2)[1]}
 kept_x=half_x(parts,3-spare,gap)
 animate(8,function(t) make_room(1-t) end)
 round.halves[spare]={text=picker.answer,x=108,y=30}
 move_half(round.halves[spare],half_x(parts,spare,gap),round.word_y,12)
end

-- true once both sides have pushed in time, false if one push runs out.
local function await_pushes()
 local left_for={}
 set_poses"ready"
 repeat
  yield()
  clear_prompts()
  for side,arrow in ipairs{➡️,⬅️} do
   if gesture(arrow,side) then
    left_for[side]=push_frames
    fighters[side].pose="push"
    sfx(sfx_push)
   elseif left_for[side] then
    left_for[side]-=1
    if (left_for[side]<0) return false
   else
    add(round.arrows,{arrow,side,side_colours[side]})
    prompts[side]=split"➡️,⬅️"[side]
   end
  end
 until left_for[1] and left_for[2]
 return true
end

function squish()
 instruct"push together"
 while not await_pushes() do
  caption="nearly! both at once"
  say"push together"
 end
 for side,half in ipairs(round.halves) do
  say(part_clip(half.text,side))
  animate(10+side*6,function(t) fighters[side].step,half.y=t*6,round.word_y+sin(t/2)*6 end)
 end
 join_halves()
 set_poses"cheer"
 animate(35,function(t)
  for fighter in all(fighters) do fighter.step*=1-t end
 end)
end
