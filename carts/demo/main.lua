-- fireflies
-- by the fantasy-console developers
-- a small cart to read first: lead a swarm over a lake at night.
-- licence: mit

swarm_size=28
speed=2     -- pixels a frame
shore=88    -- where the lake begins
pull=0.004  -- how strongly the swarm follows
drag=0.96   -- how much of its speed a firefly keeps each frame

sky={{0,1},{50,2},{66,14}} -- where each colour starts
glow={3,11,10,7,10,11}     -- one blink, from dim to bright and back

function _init()
 lantern={x=56,y=42}
 flies,stars={},{}
 for i=1,swarm_size do
  add(flies,{x=rnd(128),y=rnd(shore),dx=0,dy=0,blink=rnd(#glow)})
  add(stars,{x=rnd(128),y=rnd(44)})
 end
end

local function move_lantern()
 if (btn(⬅️)) lantern.x-=speed
 if (btn(➡️)) lantern.x+=speed
 if (btn(⬆️)) lantern.y-=speed
 if (btn(⬇️)) lantern.y+=speed
 lantern.x=mid(4,lantern.x,123)
 lantern.y=mid(4,lantern.y,shore-4)
end

local function move_fly(fly)
 local strength=btn(🅾️) and pull*8 or pull
 local jitter=btnp(❎) and 14 or 0.9
 fly.dx=fly.dx*drag+(lantern.x-fly.x)*strength+(rnd()-0.5)*jitter
 fly.dy=fly.dy*drag+(lantern.y-fly.y)*strength+(rnd()-0.5)*jitter
 fly.x+=fly.dx
 fly.y=min(fly.y+fly.dy,shore-2)
 fly.blink=(fly.blink+0.1)%#glow
end

function _update()
 move_lantern()
 foreach(flies,move_fly)
 -- \a plays the notes that follow it
 if (btnp(🅾️)) print"\as6v2i0c2e2g2"
 if (btnp(❎)) print"\as3v2i0c3a2g2e2d2"
end

local function draw_sky()
 for band in all(sky) do
  local top,colour=unpack(band)
  fillp(▒) -- a chequered strip blends it with the band above
  rectfill(0,top-5,127,top,colour)
  fillp()
  rectfill(0,top,127,shore,colour)
 end
 for star in all(stars) do pset(star.x,star.y,13) end
 circfill(102,24,10,15)
 circfill(97,21,9,1)
end

-- two sine waves of different lengths look like a skyline
local function draw_hills(top,phase,colour)
 for x=0,127 do
  local y=top+sin(x/110+phase)*6+sin(x/37+phase)*2
  line(x,y,x,shore,colour)
 end
end

-- each row of the lake is a copy of a row above the shore, slid sideways
local function draw_lake()
 for depth=0,127-shore do
  local source=0x6000+(shore-1-depth*2+depth%2)*64
  local ripple=flr(sin(depth/7+t()/3)*depth/24+0.5)
  memcpy(0x6000+(shore+depth)*64,source+ripple,64)
 end
end

function _draw()
 draw_sky()
 draw_hills(74,0.1,1)
 draw_hills(81,0.65,0)
 for fly in all(flies) do
  circfill(fly.x,fly.y,1,glow[flr(fly.blink)+1])
 end
 circfill(lantern.x,lantern.y,3,9)
 circfill(lantern.x,lantern.y,2,7)
 draw_lake()
 print("\^w\^tfireflies",6,6,10)
 rectfill(0,119,127,127,0)
 print("➡️ fly  🅾️ gather  ❎ scatter",5,121,6)
end
