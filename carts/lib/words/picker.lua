-- picker: a column of word parts at one side of the screen, measured in dots.

local row_dots=10

-- deals one half (1 or 2) of the round's word among wrong parts, to the
-- player on that side unless another side is given.
function new_picker(half,side)
 local parts=parts_of(round.word,half)
 local picker={half=half,side=side or half,answer=parts[1],parts={},tried={},cursor=1,width=9,shown=0}
 for i=1,level.choices do
  add(picker.parts,parts[i],flr(rnd(i))+1)
  picker.width=max(picker.width,dots_across(parts[i])+2)
 end
 return add(round.pickers,picker)
end

local function left_edge(picker)
 local shown=flr(picker.shown*picker.width)
 return picker.side==1 and shown-picker.width or 48-shown
end

-- a script: slides the pickers in (to 1) or out (to 0).
function slide_pickers(to)
 animate(6,function(t)
  for picker in all(round.pickers) do picker.shown=lerp(1-to,to,t) end
 end)
end

local function update_picker(picker)
 local pad,count=pad_for(picker.side),#picker.parts
 local across,row=pointer.x\dot-left_edge(picker),pointer.y\dot\row_dots+1
 local clicked=pointer.clicked and across==mid(across,picker.width) and picker.parts[row]
 local move=tonum(btnp(⬇️,pad))-tonum(btnp(⬆️,pad))
 if clicked or picker.active and (move~=0 or confirmed(pad)) then
  picker.cursor=clicked and row or (picker.cursor+move-1)%count+1
  local part=picker.parts[picker.cursor]
  picker.picked=(clicked or move==0) and part or nil
  sfx(picker.picked and sfx_pick or sfx_move)
  say(part_clip(part,picker.half))
 end
end

-- a script: runs until every picker has a part picked. a lone player is
-- led to whichever side is still open, and may cross with left and right.
function await_picks()
 local pickers=round.pickers
 local first,last=pickers[1],pickers[#pickers]
 local focus=first.picked and last or first
 repeat
  for picker in all(pickers) do
   local active=has_partner() or picker==focus
   if (active and not picker.active and not picker.picked) then_say(part_clip(picker.parts[picker.cursor],picker.half))
   picker.active=active
   -- a partner who has picked is not being waited for.
   prompts[picker.side]=active and not (picker.picked and has_partner()) and "⬆️/⬇️ + 🅾️" or nil
  end
  yield()
  foreach(pickers,update_picker)
  if (btnp(⬅️)) focus=first
  if (btnp(➡️)) focus=last
  if focus.picked and (confirmed(0) or pointer.clicked) then
   focus=first.picked and last or first
  end
 until first.picked and last.picked
 prompts,first.active,last.active={}
end

-- the first mistake earns encouragement, and the next a hint.
function note_mistake()
 round.mistakes+=1
 round.hinting=round.mistakes>1
 local words=round.hinting and "try the green one" or "good try"
 caption=words.."!"
 then_say(words,round.word)
 sfx(round.hinting and sfx_hint or sfx_oops)
end

-- true if every pick is right. wrong picks are handed back.
function judge_picks()
 local right=true
 for picker in all(round.pickers) do
  if picker.picked~=picker.answer then
   picker.tried[picker.picked]=true
   picker.picked,right=nil,false
  end
 end
 if (not right) note_mistake()
 return right
end

-- `cloud` gives it the trail of a thought.
function draw_picker(picker,cloud)
 if (picker.shown==0) return
 local x,width,height=left_edge(picker),picker.width,#picker.parts*row_dots
 local colour,beat=side_colours[picker.side],scene_frames\10%2
 for edge=1,0,-1 do
  color(7-edge*6)
  for puff=1,cloud and 4 or 0 do
   local across=x+width*(puff<4 and puff*.28-.06 or .5)
   circfill(across*dot,height*dot+max(puff-3)*16-2,(puff<4 and width*.55 or 3)+edge*2)
  end
  fill_dots(x-edge,0,width+edge*2,height+edge,7-edge*6)
 end
 for row,part in ipairs(picker.parts) do
  local y,is_cursor=(row-1)*row_dots,row==picker.cursor
  if (is_cursor and (picker.active or picker.picked)) fill_dots(x,y,width,row_dots,colour)
  if (round.hinting and part==picker.answer and not picker.picked and (beat==0 or not is_cursor)) fill_dots(x,y,width,row_dots,11)
  if is_cursor or not picker.picked then
   print_big(part,x+(width-dots_across(part))\2,y+1,picker.tried[part] and (is_cursor and 5 or 6) or 1)
  end
 end
 if picker.active and not picker.picked then
  x=picker.side==1 and width+1 or x-8
  fill_dots(x,23,7,9,1)
  draw_arrow(⬆️,x+3,24,3,0,beat==0 and colour or 7)
  draw_arrow(⬇️,x+3,30,3,0,beat==1 and colour or 7)
 end
end
