-- the title, during which the island is made, and the island itself.

title,island={},{}

local sounds={blip=0,choose=1,rain=2,seed=3,lightning=4,loosen=5,raise=6,dig=5}
local splashes={rain={12,7},seed={14,11},lightning={7,10,9},loosen={4,2},raise={6,13},dig={15,4}}

local function sound(name)
 sfx(sounds[name],3)
end

-- title ---------------------------------------------------------------

function title.enter()
 new_world()
 new_gods()
 title.ready,title.wanted=false,false
 title.maker=cocreate(function()
  raise_island()
  paint_island()
  title.ready=true
 end)
end

function title.update()
 if not title.ready then
  use_canvas()
  assert(coresume(title.maker))
  use_sprites()
 end
 if btnp(🅾️) then
  sound"choose"
  title.wanted=true
 end
 if (title.ready and title.wanted) wipe_to(island)
end

-- one tree through the four seasons, and the gods in front of it.
function title.draw()
 cls(12)
 circfill(108,44,9,10)
 for x=0,127,2 do
  rectfill(x,54+sin(x/110)*6,x+1,90,1)
  rectfill(x,66+sin(x/70+0.3)*3,x+1,90,3)
 end
 for i,colour in ipairs(split"14,11,10,7") do
  rectfill(i*32-32,74,i*32,95,colour)
  sspr(i*24-8,8,8,16,i*32-28,30,24,48)
 end
 for i=1,#gods do draw_god(i,i*25-11,93) end
 sspr(0,40,86,18,21,10)
 rectfill(0,96,127,127,0)
 print_centred("an island that lives by itself",99,14)
 print_centred("⬅️➡️⬆️⬇️ look  ❎ pick a power",106,7)
 print_centred("🅾️ use it",113,7)
 print_centred(title.wanted and "raising the land..." or "press 🅾️",121,9)
end

-- the island ----------------------------------------------------------

local tools={
 {words="look closer",use=function() lens.zoom=9-lens.zoom end},
 {words="make it rain",power="rain"},
 {words="sow trees",power="seed"},
 {words="throw lightning",power="lightning"},
 {words="loosen the soil",power="loosen"},
 {words="raise a hill",power="raise"},
 {words="dig a hollow",power="dig"},
 {words="change the map",use=function()
  island.map=island.map%#maps+1
  shown_map=maps[island.map]
 end},
}

local function show_power(name,x,y)
 x,y=to_screen(x,y)
 if name=="lightning" then
  sound(name)
  island.bolt={x=x,y=y,life=8}
 end
 for i=1,5 do
  add_particle{
   x=x+rnd(8)-4,y=y+rnd(4)-2,dx=rnd(1)-0.5,dy=-rnd(1.2),gravity=0.12,
   radius=1.2,life=12,colours=splashes[name]
  }
 end
end

local function use_tool(tool)
 sound(tool.power or "choose")
 if (tool.use) return tool.use()
 use_power(tool.power,island.x,island.y,lens.zoom>1 and 2 or 4)
 show_power(tool.power,island.x,island.y)
end

function island.enter()
 island.x,island.y,island.tool,island.map=64,64,1,1
 lens.zoom,shown_map=1,maps[1]
 aim_lens(64,64)
end

function island.update()
 local stride=lens.zoom>1 and 1 or 6
 island.x=mid(0,island.x+(tonum(btnp(➡️))-tonum(btnp(⬅️)))*stride,127)
 island.y=mid(0,island.y+(tonum(btnp(⬇️))-tonum(btnp(⬆️)))*stride,127)
 if btnp(❎) then
  sound"blip"
  island.tool=island.tool%#tools+1
 end

 use_canvas()
 if btnp(🅾️) then
  -- the world waits a frame, which leaves the cpu for the power.
  use_tool(tools[island.tool])
 else
  update_world()
  local god=update_gods()
  if (god) show_power(god.power,god.x,god.y)
 end
 use_sprites()
 aim_lens(island.x,island.y)
 if (island.bolt) island.bolt.life=max(island.bolt.life-1)
end

local function name_cell(cell,warmth)
 local size=growth[cell]
 if (size>0) return (size<0.33 and "baby " or size<0.9 and "young " or "old ")..species[cell].name
 if (size<-0.3) return "ash"
 if (water[cell]>0.04 and warmth<=0) return "snow"
 if (water[cell]>1) return "pool"
 if (stream[cell]>1) return "stream"
 return ground[cell]<0.8 and "beach" or ground[cell]>20 and "rock" or "grass"
end

-- two lines about whatever is under the cursor.
function inspect(x,y)
 local cell=y*128+x
 for god in all(gods) do
  if (max(abs(god.x-x),abs(god.y-y))*lens.zoom<6) return god.name..", a god,",god.does
 end
 if (ground[cell]<=0) return "the sea",""
 local warmth=warmth_at(cell)
 return name_cell(cell,warmth).."  "..warmth\1 .."c  "..ground[cell]*20\1 .."m up",
  "damp "..damp[cell]*100\1 .."%  porous "..porosity[cell]*100\1 .."%"
end

local function draw_bolt(bolt)
 local x=bolt.x
 for y=bolt.y,16,-8 do
  local above=bolt.x+(y*7+bolt.life\3*5)%9-4
  line(x,y,above,y-8,7)
  line(x+1,y,above+1,y-8,10)
  x=above
 end
end

local function draw_panel()
 rectfill(0,98,127,127,0)
 for i=1,#tools do
  local x=i*16-16
  if (i==island.tool) rectfill(x+1,99,x+14,108,7)
  spr(i-1,x+4,100)
 end
 local words=tools[island.tool].words
 if (island.tool==1 and lens.zoom>1) words="step back"
 if (island.tool==#tools) words="map: "..shown_map.name
 print("🅾️ "..words,1,110,10)
 print("❎ next",100,110,13)
 local what,soil=inspect(island.x,island.y)
 print(what,1,116,7)
 print(soil,1,122,6)
end

function island.draw()
 draw_island()
 for i,god in ipairs(gods) do
  local x,y=to_screen(god.x,god.y)
  draw_god(i,x,y,cos(god.angle)<0)
 end
 draw_particles()
 draw_weather()
 if (island.bolt and island.bolt.life>0) draw_bolt(island.bolt)
 local x,y=to_screen(island.x+0.5,island.y+0.5)
 for i=5,8 do rect(x-i,y-i,x+i-1,y+i-1,i==8 and 0 or t()%1<0.5 and 7 or 8) end
 draw_sky()
 draw_panel()
end
