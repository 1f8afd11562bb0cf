-- people are two glyphs of the wide font: a head on a body.
-- x is their middle and y is under their feet.

local heads={"😐","🐱","☉","●"}
local bodies={"★","⌂"}
-- anything but red, which is the player's.
local colours={4,6,7,9,10,11,12,14,15}

guide={head="😐",body="★",colour=8}
boss={head="🐱",body="⌂",colour=9,x=84,y=32}

function new_person(x,y)
 return {head=rnd(heads),body=rnd(bodies),colour=rnd(colours),x=x,y=y}
end

-- size is 1 or 2. lift raises them off their shadow.
function draw_person(person,x,y,size,lift)
 local mode=size==2 and "\^w\^t" or ""
 local left,top=x-4*size+size\2,y-11*size-(lift or 0)
 ovalfill(left,y-size,left+7*size-1,y+size-1,0)
 if person==guide then
  sspr(sprites.flag*8,0,8,8,left+7*size,top,8*size,8*size)
 end
 print_outlined(mode..person.body,left,top+6*size,person.colour)
 print_outlined(mode..person.head,left,top,person.colour)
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
 guide.x,guide.y,guide.to_x,guide.to_y=60,72,60,72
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
