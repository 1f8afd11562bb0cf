-- people are two glyphs of the wide font: a head on a body.
-- x is their middle and y is under their feet.

local heads={"😐","🐱","☉","●"}
local bodies={"★","⌂"}
-- anything but red, which is the player's.
local colours={4,6,7,9,10,11,12,14,15}

guide={head="😐",body="★",colour=8}
boss={head="🐱",body="⌂",colour=9,x=84,y=32,fidget_y=3}

function new_person(x,y)
 return {head=rnd(heads),body=rnd(bodies),colour=rnd(colours),x=x,y=y}
end

-- a small terminal shows printed glyphs as tiny characters. so we print each
-- once into the sprite sheet, small and large, and draw from there.
local stamp_x,stamp_y={},{64,72}

function stamp_glyphs()
 poke(0x5f55,0)  -- draw on the sprite sheet
 local x=0
 for glyphs in all({heads,bodies}) do
  for glyph in all(glyphs) do
   stamp_x[glyph]=x
   print_outlined(glyph,x+1,stamp_y[1]+1,7,1)
   print_outlined("\^w\^t"..glyph,x+1,stamp_y[2]+1,7,1)
   x+=16
  end
 end
 poke(0x5f55,0x60)  -- and on the screen again
end

local function draw_glyph(glyph,x,y,size)
 sspr(stamp_x[glyph],stamp_y[size],16,5*size+2,x-1,y-1)
end

-- size is 1 or 2. lift raises them off their shadow.
function draw_person(person,x,y,size,lift)
 local left,top=x-4*size+size\2,y-11*size-(lift or 0)
 ovalfill(left,y-size,left+7*size-1,y+size-1,0)
 if (person==guide) draw_big(sprites.flag,left+7*size,top,8,8,size)
 pal({[1]=0,[7]=person.colour})
 draw_glyph(person.body,left,top+6*size,size)
 draw_glyph(person.head,left,top,size)
 pal(0)
end

-- a little hop that comes and goes as someone walks along.
function gait(person)
 return (person.x+person.y)\4%2
end

-- moves a person toward x,y, and says whether they have arrived.
function walk(person,x,y,speed)
 person.x+=mid(-speed,x-person.x,speed)
 person.y+=mid(-speed,y-person.y,speed)
 return person.x==x and person.y==y
end

-- lines a new group up behind the guide, as if they had just walked in.
function gather_group()
 guide.x,guide.y,guide.to_x,guide.to_y=44,72,44,72
 group={}
 local x=guide.x
 while #group<group_size do
  local member=new_person(x,guide.y)
  member.trail,member.fidget_x,member.fidget_y={},0,0
  local unique=true
  for other in all(group) do
   if (other.colour==member.colour) unique=false
  end
  if unique then
   for i=1,trail_length do
    add(member.trail,{x,guide.y},1)
    x-=walk_speed
   end
   member.x=x
   add(group,member)
  end
 end
end

-- call this only while the guide moves, or the line would bunch up.
-- each member goes where the one ahead was trail_length frames ago.
function follow_guide()
 local ahead=guide
 for member in all(group) do
  add(member.trail,{ahead.x,ahead.y})
  member.x,member.y=unpack(deli(member.trail,1))
  ahead=member
 end
end

function fidget()
 for member in all(group) do
  if rnd(25)<1 then
   member.fidget_x,member.fidget_y=rnd(3)\1-1,rnd(3)\1-1
  end
 end
end
