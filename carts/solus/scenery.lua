-- the desert, the tower's furniture, footprints and blowing sand.

function update_scenery()
 for footprint in all(footprints) do
  footprint.age+=1
  if (footprint.age>=footprint_frames) del(footprints,footprint)
 end
 if view_y<surface and not flood then
  -- the wind comes in gusts.
  local gust=3+sin(time()/7)*1.5
  add_particle{
   x=view_x+rnd(170),y=surface-rnd()^2*70,dx=-gust-rnd(1.5),dy=-rnd(.3),
   gravity=.008,life=36,radius=rnd(1.3),colours={rnd{7,15,9}}
  }
 end
 for window in all(things.window) do
  if in_view(window,40) and rnd()<.06 then
   add_particle{x=window.x+rnd(8)-4,y=window.y,dx=.13,dy=.4,life=70,colours={7,12,13}}
  end
 end
 update_particles()
end

local function draw_dunes(top,size,drift,colour)
 for x=0,127 do
  local along=(x+view_x*drift)/size
  rectfill(view_x+x,top+sin(along)*5+sin(along*2.3+.2)*2,view_x+x,surface,colour)
 end
end

local function draw_desert()
 for i,colour in ipairs(split"13,12,10,15") do
  local top=i*26-48
  rectfill(0,top,255,surface,colour)
  -- thin lines soften the step from one band to the next.
  line(0,top-2,255,top-2)
  line(0,top-6,255,top-6)
 end
 circfill(view_x*.9+96,58,11,7)
 draw_dunes(72,130,.2,14)
 draw_dunes(86,90,.5,9)
 rectfill(tower_left,40,tower_right,surface,0)
end

local function draw_all(kind,sprite,w,h)
 for thing in all(things[kind]) do
  if not thing.taken and in_view(thing,16) then
   spr(sprite,thing.x-w*4,thing.y-h*8,w,h)
  end
 end
end

local function draw_footprints()
 for footprint in all(footprints) do
  -- they grow paler and shallower as the sand fills them.
  local stage=footprint.age*4\footprint_frames
  local x,y=footprint.x,footprint.y
  rectfill(x-1,y,x+1,y+1-stage\2,split"5,4,4,14"[stage+1])
 end
end

local function draw_water(left,right,top,bottom)
 for x=left,right do
  local y=top+sin(x/24+time()/2)*1.2
  rectfill(x,y,x,bottom,13)
  rectfill(x,y,x,y+1,12)
 end
end

local function draw_unlit()
 cls(0)
 if (view_y<surface) draw_desert()
 map(view_x\8,view_y\8,view_x\8*8,view_y\8*8,17,17)
 draw_all("window",32,2,2)
 draw_all("banner",34,1,2)
 draw_footprints()
 draw_ropes()
end

function draw_world()
 camera(view_x,view_y)
 draw_lit(draw_unlit)
 -- these shine, or must be seen in any light.
 draw_all("spikes",76,1,1)
 draw_all("mushrooms",blink(2) and 35 or 37,2,2)
 draw_all("jar",39,1,2)
 draw_all("cloak",40,2,2)
 if (not flood) draw_water(24,103,890,903)
 draw_player()
 draw_particles()
 camera()
end

-- `grown` runs from 0 to 1. each jar waters a palm.
function draw_oasis(grown,jars)
 camera(view_x,view_y)
 for i=0,jars do
  local x,height=split"56,14,90,116,33,103"[i+1],split"54,44,38,56,28,22"[i+1]*grown
  for up=0,height do
   local lean=x+(i%2*2-1)*up*up/600
   rectfill(lean-1,surface-up,lean+1,surface-up,up%4==0 and 5 or 4)
   if (up==flr(height)) sspr(96,8,24,16,lean-12*grown,surface-up-7*grown,24*grown,16*grown,i%2==1)
  end
 end
 draw_water(36-grown*24,36+grown*24,surface,surface+5)
 draw_player()
 camera()
end
