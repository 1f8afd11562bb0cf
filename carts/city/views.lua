-- draws the town: from the air, and flat like a map.

floor_height=6
-- the lit and the shaded wall, for each paint.
local lit_walls,shaded_walls=split"7,15,6",split"13,4,13"
local ground_colours={sand=15,water=1}
local block_sprites={["#"]=0,o=1,d=2}
-- where each roof is on the sprite sheet, and how tall.
local roofs={x={0,13},y={24,17},z={48,13}}
local floor_places={}

-- what the 16 colours become by day, at dusk and at night. colour 12 is kept
-- for windows, so that they can light up.
local palettes={
 split"140,2,3,4,133,6,7,8,9,10,139,12,13,142,15,129",
 split"1,130,131,132,130,134,15,136,137,9,3,10,141,142,143,129",
 split"129,130,131,133,128,141,6,136,4,10,131,10,1,2,134,0",
}
time_of_day=1

function use_daylight()
 for i,colour in ipairs(palettes[time_of_day]) do pal(i%16,colour,1) end
end

-- stacks each pattern's nine blocks once, and copies the result from the
-- screen to the foot of the sprite sheet. a floor is then a single sprite.
function bake_floors()
 cls()
 for i,symbol in ipairs(split("a,b,c,d,1,2,3,4",",",false)) do
  local left,top=(i-1)%4*24,(i-1)\4*24+80
  floor_places[symbol]={left,top}
  for y=0,2 do
   for x=0,2 do
    spr(block_sprites[floor_patterns[symbol][y*4+x+1]],left+8+(x-y)*4,top+(x+y)*2,1,2)
   end
  end
 end
 memcpy(80*64,0x6000+80*64,48*64)
 cls()
end

-- from the air --------------------------------------------------------

-- where a corner of the grid is in the picture, and the other way round.
function project(x,y)
 return (x-y)*16,(x+y)*8
end

function lot_under(x,y)
 local column,row=flr(y/16+x/32),flr(y/16-x/32)
 if (column==mid(0,column,size-1) and row==mid(0,row,size-1)) return row*size+column
end

function roof_of(lot)
 local x,y=project(lot%size,lot\size)
 return x,y+10-(#town.buildings[lot].word-1)*floor_height
end

-- the lots within reach of x and y, from the back to the front: each with its
-- place in the picture, and a number from 0 to 10 that varies the scenery.
local function lots_in_view(x,y,reach)
 local lots,bottom={},y+reach
 local first,last=(x-reach)\16,(x+reach)\16+1
 for row=(y-reach)\8-1,bottom\8+7 do
  for across=first+(first+row)%2,last,2 do
   local x,y=(row+across)/2,(row-across)/2
   local lot=x>=0 and x<size and y>=0 and y<size and y*size+x or -1
   -- only a tower reaches up into the view from below it.
   local building=town.buildings[lot]
   if row*8-(building and #building.word*floor_height or 3)<bottom then
    add(lots,{lot,across*16,row*8,(x*x*3+y*y*5+x*y)%11})
   end
  end
 end
 return lots
end

local function draw_building(lot,x,y,risen)
 local building,in_front=town.buildings[lot],town.buildings[lot+size+1]
 local word=building.word
 pal(7,lit_walls[building.paint])
 pal(13,shaded_walls[building.paint])
 y-=2
 local floors=min(#word,risen)\1
 -- sprites cost cpu by the pixel, so skip the floors that are out of sight.
 local first=in_front and max(1,min(#in_front.word,risen-3)\1-3) or 1
 -- dark edges tell a house from the one behind it.
 for edge=x-13,x+12,25 do
  if (floors>1) line(edge,y+18-floors*floor_height,edge,y+11,0)
 end
 y-=(first-1)*floor_height
 for i=first,floors do
  local place=floor_places[word[i]]
  if place then
   -- the next floor hides the top of this one, so we need not draw it.
   local hidden=i<floors and 6 or 0
   sspr(place[1],place[2]+hidden,24,18-hidden,x-12,y+hidden)
  else
   local left,height=unpack(roofs[word[i]])
   sspr(left,60-height,24,height,x-12,y+18-height)
  end
  y-=floor_height
 end
 pal(7,7)
 pal(13,13)
end

local function cars_by_lot()
 local found={}
 for car in all(town.cars) do
  local from,to=town.corners[car.along\1],town.corners[car.along\1+1]
  local along=car.along%1
  car.x,car.y=project(from%size+(to%size-from%size)*along,from\size+(to\size-from\size)*along)
  car.flip=abs(to-from)~=1
  found[min(from,to)]=car
 end
 return found
end

-- doubles the middle of the picture, by way of a sprite sheet in upper memory.
local function zoom_in()
 camera()
 memcpy(0x8800,0x6800,0x1000)
 poke(0x5f54,0x80)
 palt(0,false)
 sspr(32,32,64,64,0,0,128,128)
 palt()
 poke(0x5f54,0)
end

-- x and y are the middle of the view, and zoom is 1 or 2. while the town
-- rises, `risen` says how many floors stand so far.
function draw_town(x,y,zoom,risen)
 local lots,cars=lots_in_view(x,y,60/zoom+4),cars_by_lot()
 cls(11)
 clip(0,8,128,111)
 camera(x\1-64,y\1-64)
 for place in all(lots) do
  local lot,x,y,variety=unpack(place)
  local kind=town.kinds[lot]
  if ground_colours[kind] then
   pal(6,ground_colours[kind])
   spr(4,x-16,y,4,2)
  elseif not kind and variety<2 then
   spr(44,x-16,y,4,2)
  end
 end
 pal(6,6)
 for place in all(lots) do
  local lot,x,y=unpack(place)
  if (town.east[lot]) spr(8,x-4,y,3,1.5)
  if (town.south[lot]) spr(8,x-20,y,3,1.5,true)
 end
 for place in all(lots) do
  local lot,x,y,variety=unpack(place)
  local kind,car=town.kinds[lot],cars[lot]
  if car then
   pal(8,car.colour)
   spr(3,car.x-4,car.y-2,1,1,car.flip)
   pal(8,8)
  end
  if kind=="buildings" then
   draw_building(lot,x,y,risen and risen-variety/4 or 99)
  elseif kind=="water" then
   spr(variety<3 and 36 or 38,x-8+sin(t()/4+variety/7)*2,y,2,2)
  elseif kind=="sand" then
   if (variety%2==0) spr(34,x-8,y-3,2,2)
  elseif kind or variety>7 then
   spr(variety%2==0 and 32 or 40,x-8,y-3,2,2)
  end
 end
 if (zoom==2) zoom_in()
 clip()
 camera()
end

-- flat ----------------------------------------------------------------

local map_left,map_top,lot_pixels=10,8,3
local map_colours={grass=11,sand=15,water=1,buildings=14}

function on_map(lot)
 return map_left+lot%size*lot_pixels,map_top+lot\size*lot_pixels
end

-- the roads, with the first few regions filled in.
function draw_map(regions)
 cls(3)
 for i=1,min(regions,#town.regions) do
  local region=town.regions[i]
  for lot in all(region) do
   local x,y=on_map(lot)
   rectfill(x,y,x+2,y+2,map_colours[region.kind])
  end
 end
 for i=2,#town.corners do
  local x,y=on_map(town.corners[i-1])
  local to_x,to_y=on_map(town.corners[i])
  line(x,y,to_x,to_y,0)
 end
end

-- a path, as large as will fit.
function draw_path(path)
 local scale=min(12,96/max(path.right-path.left,path.bottom-path.top))
 local left,top=64-(path.left+path.right)/2*scale,62-(path.top+path.bottom)/2*scale
 cls(3)
 local thick=#path<300 and 1 or 0
 for i=2,#path do
  local from,to=path[i-1],path[i]
  rectfill(left+from[1]*scale,top+from[2]*scale,left+to[1]*scale+thick,top+to[2]*scale+thick,7)
 end
end
