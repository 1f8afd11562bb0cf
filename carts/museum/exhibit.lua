-- an exhibit: give its speech, or hear the one that you gave.

exhibit={}

-- where the group stands: the back row first.
local places={{102,62},{118,62},{90,71},{106,71},{121,71}}
local ovation_frames=50

local shown,passers,shouts,confetti,ovation,aside_line,boss_x

function aside_for(item,mark,pick)
 return split(asides[item.name],"\n")[mark*3+pick-3]
end

local function cheer(pick,mark)
 local number=1+rnd(#group)\1
 local member,words=group[number],rnd(cheers)
 local x,y=unpack(places[number])
 member.jump=12
 add(shouts,{words=words,colour=member.colour,
  x=min(x,125-#words*2),y=y-32,frames=40})
 sfx(pick==whopper and sounds.whopper or sounds.cheer,3)
 -- the boss really does hear everything.
 exhibit.aside,aside_line=aside_for(shown,mark,pick),exhibit.speech.line
end

local function new_passer()
 local passer=new_person(rnd({-8,136}),55)
 passer.to_x,passer.speed=128-passer.x,rnd({.25,.375,.5})
 return passer
end

function exhibit.enter(chosen)
 shown,passers,shouts,confetti,ovation,boss_x=chosen,{},{},{},0,-12
 exhibit.aside=nil
 for member in all(group) do
  member.jump=0
 end
 exhibit.speech=new_speech(shown,sounds.guide,
  {shuffle=true,picks=shown.picks,pause=shown.picks and 60,on_pick=cheer})
 play_tune(tunes.tiptoe)
end

local function update_audience()
 fidget()
 if (#passers<2 and rnd(60)<1) add(passers,new_passer())
 for passer in all(passers) do
  if (walk(passer,passer.to_x,passer.y,passer.speed)) del(passers,passer)
 end
 for member in all(group) do
  member.jump=max(member.jump-1)
 end
 for shout in all(shouts) do
  shout.y-=.5
  shout.frames-=1
  if (shout.frames==0) del(shouts,shout)
 end
 -- an aside stays until the speech moves on.
 if (aside_line~=exhibit.speech.line or exhibit.speech.done) exhibit.aside=nil
 boss_x=mid(-12,boss_x+(exhibit.aside and 3 or -3),13)
end

local function update_ovation()
 if ovation==0 then
  shown.picks=exhibit.speech.picks
  save_tour()
  sfx(sounds.applause,3)
 end
 ovation+=1
 local member=rnd(group)
 if (member.jump==0) member.jump=12
 for i=1,2 do
  add(confetti,{x=rnd(128),y=-2,speed=1+rnd(2),colour=8+rnd(5)})
 end
 for scrap in all(confetti) do
  scrap.y+=scrap.speed
 end
 if (ovation==ovation_frames) go_to(transcript,shown)
end

function exhibit.update()
 update_audience()
 update_dialogue(exhibit.speech)
 if exhibit.speech.done then
  update_ovation()
 elseif btnp(❎) and shown.picks then
  go_to(hall)
 end
end

-- a room with a painting on each side, also used for the boss's office.
function draw_room(wall)
 cls(wall)
 spr(sprites.landscape,15,11,2,2)
 spr(sprites.portrait,97,10,2,2)
 rectfill(0,44,127,49,4)
 draw_floor(50,72)
 for x in all({-4,116}) do
  sspr(sprites.pillar*8,3,8,7,x,0,16,50)
  draw_big(sprites.pillar,x,0,8,3,2)
  sspr(sprites.pillar*8,10,8,2,x,48,16,4)
 end
end

local function draw_display()
 for y=0,43 do
  line(54-y*.55,y,73+y*.55,y,5)
 end
 for passer in all(passers) do
  draw_person(passer,passer.x,passer.y,1,gait(passer))
 end
 draw_big(sprites.plinth,40,54,24,8,2)
 draw_item(shown,40,4.5+sin(time()/3)*1.4,3)
end

local function draw_cast()
 local speech=exhibit.speech
 draw_person(boss,boss_x,47,2)
 draw_person(guide,22,70,2,2*tonum(dialogue_typing(speech) and blink(.25)))
 if (speech.menu) spr(sprites.sweat,8,46+time()*8%8)
 for i,member in ipairs(group) do
  local x,y=unpack(places[i])
  draw_person(member,x+member.fidget_x,y,2,-sin(member.jump/24)*6)
 end
 for shout in all(shouts) do
  print_centred("\#0"..shout.words,shout.y,shout.colour,shout.x)
 end
 for scrap in all(confetti) do
  local x=scrap.x+sin(scrap.y/20)*2
  rectfill(x,scrap.y,x+1,scrap.y+1,scrap.colour)
 end
end

local function draw_aside()
 rectfill(0,0,127,15,boss.colour)
 for row=0,4 do line(24,16+row,32-row*2,16+row,boss.colour) end
 print_wrapped(exhibit.aside,4,2,120,0)
end

function exhibit.draw()
 local speech=exhibit.speech
 draw_room(shown.wall)
 draw_display()
 draw_cast()
 if (exhibit.aside) draw_aside()
 draw_speech_box(speech,guide.colour)
 if not speech.menu then
  print(shown.picks and not speech.done and "❎ that's enough"
   or shown.name.." "..speech.line.."/"..#shown.lines,4,120,13)
 end
end
