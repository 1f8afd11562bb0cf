-- view: draws the world around view.x,view.y. places stay in tiles until
-- the last moment, as a far-off place in pixels would overflow a number.

local tile_sprites={crystal=12,spent=13,pod=14,swelling=15,crate=16,scorch=19}

function on_screen(place)
 return place.x*tile_size\1-view.x*tile_size\1+64,place.y*tile_size\1-view.y*tile_size\1+62
end

-- the sheet is a grid of 16x16 sprites, 8 to a row.
function draw_cell(number,x,y,zoom,flip)
 sspr(number%8*16,number\8*16,16,16,x,y,16*zoom,16*zoom,flip)
end

function draw_sprite(number,place,lift)
 local x,y=on_screen(place)
 spr(number%8*2+number\8*32,x-8,y-10-(lift or 0),2,2)
end

-- particles are placed in pixels from view.anchor, so they scroll with the land.
function spray(place,count,colours)
 local x,y=on_screen(place)
 local drift_x,drift_y=on_screen(view.anchor)
 for i=1,count do
  local heading,pace=rnd(),count>1 and .5+rnd(1.5) or .2
  add_particle{
   x=x-drift_x,y=y-drift_y-3,dx=cos(heading)*pace,dy=sin(heading)*pace,
   gravity=-.04,life=10+rnd(10),radius=rnd(2.5),colours=colours
  }
 end
end

-- a robot is its four parts, drawn over each other. x,y is the top left.
function draw_robot(robot,x,y,zoom)
 local asleep=robot.power<=0
 local bob=robot.rolling and scene_frames\3%2 or asleep and 1 or (scene_frames+robot.colour*5)\20%2
 for index,name in ipairs(part_names) do
  local part=robot[name]
  pal(11,asleep and 13 or robot.colour)
  if (asleep or (scene_frames+robot.colour*9)%80<3) pal(10,1)
  if (part.broken) pal(10,8) pal(6,8)
  draw_cell(index*3+part.level-4,x,y+(index>1 and bob*zoom or 0),zoom,robot.facing_left)
  pal()
 end
end

local function draw_robot_at(robot)
 local x,y=on_screen(robot)
 if (robot.shield%4<2) draw_robot(robot,x-8,y-11,1)
 if (robot.power<=0) print("z",x+5,y-12-scene_frames\10%3,7)
end

local function draw_ground(tiles)
 for tile in all(tiles) do
  local x,y=on_screen(tile)
  tile.left,tile.top=x-6,y-6
  rectfill(x-6,y-6,x+5,y+5,lands[tile.land].ground)
 end
 local water={}
 for tile in all(tiles) do
  if tile.kind=="water" then
   rrectfill(tile.left-2,tile.top-2,16,16,4,lands[tile.land].shore)
   add(water,tile)
  elseif not tile.kind and tile.look<.3 then
   draw_sprite(20+tile.land*4+tonum(tile.look<.08),tile)
  end
 end
 for tile in all(water) do
  local land,x,y=lands[tile.land],tile.left,tile.top
  rrectfill(x-1,y-1,14,14,2,land.water)
  x+=4+sin(time()/3+tile.look*9)*2
  if (tile.look<.5) line(x,y+5,x+3,y+5,land.shore)
 end
end

local function draw_thing(tile)
 local kind=tile.kind
 if kind=="rock" then
  draw_sprite(22+tile.land*4+tonum(tile.look<.35),tile)
 elseif kind=="sleeper" then
  draw_robot_at(new_robot(tile.x,tile.y,13))
 elseif tile_sprites[kind] then
  local alive=kind=="crystal" or kind=="pod"
  draw_sprite(tile_sprites[kind],tile,alive and sin(time()+tile.look)*.9)
 end
end

local function draw_beam(beam)
 local x0,y0=on_screen(beam[1])
 local x1,y1=on_screen(beam[2])
 for i=0,2 do
  local along=(scene_frames/12+i/3)%1
  circfill(x0+(x1-x0)*along,y0-4+(y1-y0)*along+sin(along/2)*6,1,10)
 end
end

local function draw_dangers(layer)
 for danger in all(dangers) do
  if (danger[layer]) danger[layer]()
 end
end

-- draw_marks draws on the ground under everything that stands.
function draw_world(draw_marks)
 camera(0,view.shake%2*2)
 local tiles,left,top={},view.x\1-5,view.y\1-5
 for y=top,top+11 do
  for x=left,left+11 do add(tiles,tile_at(x,y)) end
 end
 draw_ground(tiles)
 draw_dangers"draw_shadow"
 draw_marks()
 -- row by row, so that what is nearer hides what is further.
 for index,tile in ipairs(tiles) do
  if (tile.kind) draw_thing(tile)
  if index%12==0 then
   for robot in all(herd) do
    if ((robot.y+.5)\1==tile.y) draw_robot_at(robot)
   end
  end
 end
 foreach(beams,draw_beam)
 draw_dangers"draw"
 local drift_x,drift_y=on_screen(view.anchor)
 camera(-drift_x,-drift_y)
 draw_particles()
 camera()
end
