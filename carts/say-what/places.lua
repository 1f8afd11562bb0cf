-- places: the scenery behind each level.

local function draw_sky(top,low)
 cls(top)
 fillp(▒)
 rectfill(0,72,127,77,top*16+low)
 fillp()
 rectfill(0,78,127,127,low)
end

local function draw_drifting_clouds()
 for i=0,2 do
  local x,y=(time()*(3+i)+i*61)%170-20,62+i*9
  ovalfill(x-12,y,x+12,y+6,7)
  circfill(x-2,y,5)
 end
end

local function draw_stars()
 for i=1,60 do
  local x,y=i*i*7%128,i*37%112
  circfill(x,y,(scene_frames+i*11)%90<8 and 1 or 0,i%3==0 and 10 or 7)
 end
end

function draw_park()
 draw_sky(12,15)
 draw_drifting_clouds()
 ovalfill(-30,92,80,150,3)
 ovalfill(50,88,170,150)
 ovalfill(-10,102,140,150,11)
 for x=41,81,10 do
  spr(240+x\10%2,x,104+x%3*2+sin(time()/2+x/30))
 end
end

function draw_seaside()
 draw_sky(12,15)
 circfill(64,92,13,10)
 draw_drifting_clouds()
 rectfill(0,92,127,127,12)
 for x=-16,127,8 do
  local y=94+x*x%11
  line(x+sin(time()/3)*3,y,x+4+sin(time()/3)*3,y,7)
 end
 ovalfill(-40,105+sin(time()/4)*2,168,150,7)
 ovalfill(-40,108,168,150,15)
 spr(242,48,109)
 spr(243,70+sin(time()/5)*5,108)
end

function draw_town()
 draw_sky(2,14)
 draw_stars()
 for x=-4,127,15 do
  local roof=76+x*x%23
  rectfill(x,roof,x+13,127,x%2*12+1)
  for window=0,9 do
   local lit=(window*7+x+scene_frames\45)%5>1
   rrectfill(x+3+window%2*5,roof+4+window\2*7,3,4,0,lit and 10 or 2)
  end
 end
end

function draw_space()
 cls()
 draw_stars()
 oval(46,66,82,72,14)
 circfill(64,68,8,9)
 line(50,71,78,71,14)
 spr(244,time()*14%200-20,88+sin(time()/2)*3)
 ovalfill(-20,102,148,160,13)
 for x=38,90,17 do
  ovalfill(x,107+x%5,x+10,110+x%5,5)
 end
end
