-- picker: a column of word parts at one side of the screen.

local encouragements=split"good try! have another go.,nearly! say it out loud.,keep going! you can do it."

-- deals one half (1 or 2) of the round's word among some wrong parts, to
-- the player on that side unless another side is given.
function new_picker(half,side)
 side=side or half
 local parts=parts_of(round.word,half)
 local picker={side=side,x=side*94-77,answer=parts[1],parts={},tried={},cursor=1}
 for i=1,level.choices do
  add(picker.parts,parts[i],flr(rnd(i))+1)
 end
 return picker
end

local function row_y(picker,row)
 return 41-#picker.parts*8+(row-1)*16
end

local function pick(picker)
 picker.picked=picker.parts[picker.cursor]
 sfx(sfx_pick)
end

local function update_picker(picker)
 local pad=picker.active and pad_for(picker.side)
 for row=1,#picker.parts do
  if pointer.clicked and abs(pointer.x-picker.x)<18 and abs(pointer.y-row_y(picker,row))<=8 then
   picker.cursor=row
   pick(picker)
  end
 end
 if (not pad) return
 local move=tonum(btnp(⬇️,pad))-tonum(btnp(⬆️,pad))
 if move~=0 then
  picker.cursor=(picker.cursor+move-1)%#picker.parts+1
  picker.picked=nil
  sfx(sfx_move)
 elseif confirmed(pad) then
  pick(picker)
 end
end

-- a script: runs until every picker has a part picked. a lone player is
-- led to whichever side is still open, and may cross with left and right.
function await_picks(pickers)
 local first,last=pickers[1],pickers[#pickers]
 local focus=first.picked and last or first
 repeat
  yield()
  if (btnp(⬅️)) focus=first
  if (btnp(➡️)) focus=last
  for picker in all(pickers) do
   picker.active=has_partner() or picker==focus
   update_picker(picker)
  end
  if focus.picked and (confirmed(0) or pointer.clicked) then
   focus=first.picked and last or first
  end
 until first.picked and last.picked
 first.active,last.active=false,false
end

-- the first mistake earns encouragement, and the next a hint.
function note_mistake(hint)
 round.mistakes+=1
 round.hinting=round.mistakes>1
 caption=round.hinting and hint or rnd(encouragements)
 sfx(round.hinting and sfx_hint or sfx_oops)
end

-- true if every pick is right. wrong picks are handed back.
function judge_picks(pickers)
 local right=true
 for picker in all(pickers) do
  if picker.picked~=picker.answer then
   picker.tried[picker.picked]=true
   picker.picked,right=nil,false
  end
 end
 if (not right) note_mistake("psst! try the green part.")
 return right
end

function draw_picker(picker)
 local colour=side_colours[picker.side]
 for row,part in ipairs(picker.parts) do
  local x,y=picker.x,row_y(picker,row)
  local ink=picker.picked and 6 or picker.tried[part] and 13 or 1
  local hinted=round.hinting and part==picker.answer
  if part==picker.picked then
   draw_box(x,y,34,16,1,colour)
   ink=colour
  elseif picker.active and row==picker.cursor then
   draw_box(x,y,34,16,hinted and scene_frames%16<8 and 11 or colour)
   ink=1
  elseif hinted then
   draw_box(x,y,32,14,11,3)
  end
  print_big(part,x,y,ink)
 end
end

-- a thought cloud to stand behind a picker.
function draw_cloud(picker)
 local x,bottom=picker.x,row_y(picker,#picker.parts)
 for radius=11,10,-1 do
  color(radius==11 and 13 or 7)
  for y=row_y(picker,1),bottom,8 do
   local puff=y%16/4+sin(y/23+time()/4)
   circfill(x-5-puff,y-1,radius)
   circfill(x+5+puff,y+1,radius)
  end
  circfill(x,bottom+14,radius-7)
  circfill(x+2,bottom+21,radius-9)
 end
end
