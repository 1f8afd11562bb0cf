-- the title: a temple that spells its own name, and the boss's briefing.

title={}

-- a letter is pillars {x,top,height} and beams {x,y,width}.
local letters={
 m={width=21,pillars={{0,4,20},{8,4,13},{16,4,20}},beams={{0,0,21}}},
 u={width=15,pillars={{0,0,20},{10,0,20}},beams={{0,20,15}}},
 s={width=15,pillars={{0,4,6},{10,14,6}},beams={{0,0,15},{0,10,15},{0,20,15}}},
 e={width=14,pillars={{0,4,16}},beams={{0,0,14},{5,10,6},{0,20,14}}}
}

-- the pillar's capital, shaft and base, with the shaft stretched.
local function draw_column(x,y,height)
 local sheet_x=sprites.pillar*8
 sspr(sheet_x+1,3,6,7,x,y,5,height)
 sspr(sheet_x,0,8,3,x-1,y,7,3)
 sspr(sheet_x,10,8,2,x-1,y+height-2,7,2)
end

local function draw_name()
 local x=3
 for i,name in ipairs(split("museum","")) do
  local letter=letters[name]
  local y=27.5+sin(time()/2-i/8)*1.9
  for pillar in all(letter.pillars) do
   draw_column(x+pillar[1],y+pillar[2],pillar[3])
  end
  for beam in all(letter.beams) do
   local left,top,width=unpack(beam)
   rectfill(x+left,y+top,x+left+width-1,y+top+2,7)
   rectfill(x+left,y+top+3,x+left+width-1,y+top+3,6)
  end
  x+=letter.width+4
 end
end

local function draw_temple()
 rectfill(0,0,127,59,1)
 for i=1,14 do
  pset(i*i*37%128,i*7%19,(time()+i/3)%3<.4 and 7 or 13)
 end
 circfill(113,7,4,15)
 circfill(111,6,4,1)
 for row=0,16 do
  local half=row*3.8+2
  line(64-half,3+row,63+half,3+row,7)
  if (row>2 and row<16) line(74-half,3+row,53+half,3+row,2)
 end
 rectfill(1,20,126,21,6)
 rectfill(2,22,125,54,0)
 print_centred("the",11,10)
 draw_name()
 for step=0,2 do
  rectfill(2-step,55+step*2,125+step,55+step*2,6)
  rectfill(2-step,56+step*2,125+step,56+step*2,13)
 end
end

local confirming

local function start_briefing()
 title.speech=new_speech(briefing,sounds.boss,{width=98,pause=60,deaf=true})
end

function title.enter()
 play_tune(tunes.promenade)
 confirming=false
 start_briefing()
end

function title.update()
 update_dialogue(title.speech)
 if (title.speech.done) start_briefing()
 if confirming then
  if (btnp(🅾️)) new_tour()
  confirming=not (btnp(🅾️) or btnp(❎))
 elseif btnp(🅾️) then
  gather_group()
  go_to(hall)
 elseif btnp(❎) and exhibits_done()>0 then
  sfx(sounds.move)
  confirming=true
 end
end

local function draw_progress()
 rectfill(0,89,127,110,2)
 for i,item in ipairs(exhibits) do
  if item.picks then
   draw_item(item,i*20-14,92,1)
  else
   draw_silhouette(item,i*20-14,92,1,0)
  end
 end
end

function title.draw()
 cls()
 draw_temple()
 draw_person(boss,13,87,2,tonum(dialogue_typing(title.speech) and blink(.25)))
 draw_dialogue(title.speech,27,67)
 draw_progress()
 local done=exhibits_done()
 if confirming then
  print_centred("forget this tour?",115,14)
  print_centred("🅾️ yes   ❎ no",122,7)
 else
  print_centred("⬅️➡️⬆️⬇️ walk   🅾️ talk",115,6)
  print_centred(done>0 and "🅾️ go on ("..done.."/6)  ❎ new tour"
   or "🅾️ start the tour",122,blink(1) and 10 or 9)
 end
end
