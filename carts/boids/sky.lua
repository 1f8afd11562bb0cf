-- the picture: a marsh at sunset, and everything that flies over it.

local horizon=96
local bands=split"13,14,15,10"

-- soft colours for the sky, so that dark birds stand out at any size.
function use_sunset_palette()
 pal({[1]=129,[2]=130,[3]=141,[5]=142,[10]=135,[14]=143},1)
end

local function draw_backdrop()
 for i,colour in ipairs(bands) do
  local y=i*24-30
  fillp(░)
  rectfill(0,y-6,127,y,colour)
  fillp(▒)
  rectfill(0,y-3,127,y,colour)
  fillp()
  rectfill(0,y,127,y+36,colour)
 end
 circfill(84,84,13,7)
 for i=0,3 do
  spr(64+i%2*4,(i*53+t()*(1+i/2))%170-36,12+i*16,4,1)
 end
 for x=0,127,2 do
  rectfill(x,87+sin(x/150)*4+sin(x/37)*1.5,x+1,horizon,5)
  rectfill(x,93+sin(x/90+0.4)*2,x+1,horizon,3)
 end
 spr(72,10,77,2,2)

 rectfill(0,horizon+1,127,127,13)
 for y=horizon+2,126,3 do
  local width,drift=14-(y-horizon)/4,sin(t()/3+y/7)*3
  line(84-width+drift,y,84+width+drift,y,y<110 and 10 or 14)
 end
 for x in all(split"-3,9,103,116") do spr(74,x,96,2,2,x%2==0) end
end

-- a swift, drawn along its heading so that you can see who agrees with whom.
local function draw_bird(bird)
 local x,y,angle=bird.x,bird.y,atan2(bird.dx,bird.dy)
 local sweep=0.33+sin(bird.flap/4)/14
 color(bird.fright>0 and 8 or 1)
 line(x,y,x+cos(angle+sweep)*4,y+sin(angle+sweep)*4)
 line(x,y,x+cos(angle-sweep)*4,y+sin(angle-sweep)*4)
 line(x+cos(angle)*2,y+sin(angle)*2,x-cos(angle)*2,y-sin(angle)*2)
 circfill(x,y,1)
end

function draw_sky()
 draw_backdrop()
 for i,balloon in ipairs(balloons) do
  spr(96+i*3-3,balloon.x-12,balloon.y-11,3,4)
 end
 foreach(birds,draw_bird)
 if hawk then
  local frame=(hawk.dive or 0)>0 and 3 or t()*8%3\1
  spr(16+frame*3,hawk.x-12,hawk.y-9,3,2,hawk.dx<0)
 end
 draw_particles()
end

function scatter_feathers(bird)
 for i=1,9 do
  add_particle{
   x=bird.x,y=bird.y,dx=rnd(1.6)-0.8,dy=rnd(1.2)-0.8,gravity=0.04,
   radius=1.5,life=20+rnd(15),colours={7,7,3}
  }
 end
end
