-- the hall: lead the group from one exhibit to the next.

hall={}

-- visitors keep to these aisles. the walls have doors where they meet them.
local aisles_x,aisles_y={44,84},{68,106}
local steps={[⬅️]={-8,0},[➡️]={8,0},[⬆️]={0,-8},[⬇️]={0,8}}

local visitors,queued_step,nag={}

for i,item in ipairs(exhibits) do
 item.x,item.y=(i-1)%3*40+24,(i-1)\3*40+56
end

-- a visitor comes in at one edge, turns at a crossing and leaves by another.
local function new_visitor()
 local x,y=rnd(aisles_x),rnd(aisles_y)
 local edges={{-8,y},{136,y},{x,140}}
 if (x~=boss.x) add(edges,{x,10})
 local visitor=new_person(unpack(del(edges,rnd(edges))))
 visitor.route,visitor.speed={{x,y},rnd(edges)},rnd({.375,.5,.625})
 return visitor
end

local function update_visitors()
 if (#visitors<visitor_count and rnd(40)<1) add(visitors,new_visitor())
 for visitor in all(visitors) do
  local x,y=unpack(visitor.route[1])
  if (walk(visitor,x,y,visitor.speed)) deli(visitor.route,1)
  if (#visitor.route==0) del(visitors,visitor)
 end
end

local function is_free(x,y)
 for item in all(exhibits) do
  if (abs(x-item.x)<8 and y<=item.y and y>=item.y-16) return false
 end
 local on_boss=x==boss.x and y==boss.y
 return x>0 and x<128 and y>24 and y<=112 and not on_boss
end

-- a tap is one whole step, so nobody has to hold a key down.
local function update_guide()
 local standing=guide.x==guide.to_x and guide.y==guide.to_y
 for button=⬅️,⬇️ do
  if (btnp(button)) queued_step=steps[button]
 end
 if standing and queued_step then
  local x,y=guide.x+queued_step[1],guide.y+queued_step[2]
  queued_step=nil
  if is_free(x,y) then
   guide.to_x,guide.to_y,standing,nag=x,y,false,nil
   sfx(sounds.step,3)
  end
 end
 if not standing then
  walk(guide,guide.to_x,guide.to_y,walk_speed)
  follow_guide()
 end
end

-- the exhibit or boss that the guide is close enough to talk to.
function within_reach()
 for thing in all({boss,unpack(exhibits)}) do
  local below=guide.y-thing.y
  if (abs(guide.x-thing.x)<=12 and below<=8 and below>=-24) return thing
 end
end

function hall.enter()
 play_tune(tunes.promenade)
 queued_step,nag=nil,nil
 -- make a held button repeat early, and once a step.
 poke(0x5f5c,6,8/walk_speed)
end

function hall.update()
 update_guide()
 update_visitors()
 fidget()
 if nag then
  update_dialogue(nag)
  if (nag.done) nag=nil
 elseif btnp(🅾️) then
  local thing,done=within_reach(),exhibits_done()
  if thing==boss and done==#exhibits then
   go_to(review)
  elseif thing==boss then
   nag=new_speech({lines={nags[done]}},sounds.boss,{pause=90})
  elseif thing then
   go_to(exhibit,thing)
  end
 elseif btnp(❎) then
  go_to(title)
 end
end

local function draw_wall(y)
 for x=0,120,8 do
  if (abs(x+4-aisles_x[1])>8 and abs(x+4-aisles_x[2])>8) draw_pillar(x,y)
 end
end

local function draw_office_door()
 for x=72,84,12 do
  rectfill(x,12,x+11,23,4)
  rect(x,11,x+11,23,2)
  rectfill(x+4,14,x+7,18,2)
 end
end

local function draw_on_plinth(item)
 local x,y,near=item.x,item.y,item==within_reach()
 ovalfill(x-13,y-4,x+12,y+2,near and 10 or 0)
 spr(sprites.plinth,x-12,y-8,3,1)
 draw_item(item,x-8,y-23-tonum(near and blink(.5)),1)
 if (item.picks) spr(sprites.tick,x-3,y-7)
end

-- draws from the back of the hall to the front, and the guide last of
-- all, so that you are never lost in the crowd.
local function draw_crowd()
 local sorted={}
 for list in all({exhibits,visitors,group,{boss}}) do
  for thing in all(list) do
   local place=#sorted+1
   while place>1 and sorted[place-1].y>thing.y do
    place-=1
   end
   add(sorted,thing,place)
  end
 end
 add(sorted,guide)
 for thing in all(sorted) do
  if thing.sprite then
   draw_on_plinth(thing)
  else
   draw_person(thing,thing.x+(thing.fidget_x or 0),
    thing.y+(thing.fidget_y or 0),thing==boss and 2 or 1,gait(thing))
  end
 end
end

-- the beam over the top wall hides visitors as they leave by its doors.
local function draw_frieze()
 rectfill(0,0,127,8,2)
 rectfill(0,9,127,10,15)
 line(0,11,127,11,13)
 local done=exhibits_done()
 print(done<6 and "tour "..done.."/6" or "now see the boss!",3,2,done==6 and blink(.5) and 10 or 15)
 print("❎ title",94,2,6)
end

local function caption()
 local thing,finished=within_reach(),exhibits_done()==#exhibits
 if (thing==boss) return finished and "🅾️ face the boss" or "🅾️ bother the boss",10
 if (thing) return (thing.picks and "🅾️ replay " or "🅾️ explain ")..thing.name,10
 return finished and "the boss would like a word" or "walk up to an exhibit",6
end

function hall.draw()
 cls()
 draw_floor(24,112)
 draw_wall(12)
 draw_office_door()
 for x in all({0,120}) do
  spr(sprites.plant,x,18,1,1.5)
 end
 draw_crowd()
 draw_frieze()
 draw_wall(107)
 rectfill(0,119,127,127,0)
 if nag then
  rectfill(0,109,127,127,0)
  line(0,109,127,109,boss.colour)
  draw_dialogue(nag,4,113)
 else
  local words,colour=caption()
  print_centred(words,121,colour)
 end
end
