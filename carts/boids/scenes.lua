-- the title, watching and tuning, the hunt, and its score.

title,watching,hunting,score={},{},{},{}

local sounds={blip=0,choose=1,cry=2,catch=3,dive=4,time_up=5}
local hunt_seconds=45

local sliders={
 {name="separation",help="keep clear of others"},
 {name="alignment",help="fly the way they fly"},
 {name="cohesion",help="stay near the middle"},
 {name="fear",help="flee from the hawk"},
}

local function sound(name)
 sfx(sounds[name],3)
end

local function tapped(less,more)
 local change=tonum(btnp(more))-tonum(btnp(less))
 if (change~=0) sound"blip"
 return change
end

local function go(next_scene)
 sound"choose"
 set_scene(next_scene)
end

local function caught(bird)
 if (not bird) return
 sound"catch"
 scatter_feathers(bird)
 return true
end

-- title ---------------------------------------------------------------

function title.enter()
 hawk=nil
end

function title.update()
 update_flock()
 if (btnp(🅾️)) go(watching)
 if (btnp(❎)) go(hunting)
end

function title.draw()
 draw_sky()
 sspr(0,80,48,16,16,8+sin(t()/4)*1.5,96,32)
 rectfill(0,104,127,127,1)
 print_centred("no bird leads, yet all agree",107,14)
 print_centred("🅾️ watch and tune the flock",114,7)
 print_centred("❎ be the hawk",121,7)
end

-- watching ------------------------------------------------------------

function watching.enter()
 watching.row,watching.calm=1,300
end

function watching.update()
 watching.row=(watching.row+tapped(⬆️,⬇️)-1)%#sliders+1
 local name=sliders[watching.row].name
 weights[name]=mid(0,weights[name]+tapped(⬅️,➡️),9)

 update_flock()
 if hawk then
  caught(update_wild_hawk())
 elseif watching.calm==0 or btnp(🅾️) then
  sound"cry"
  call_hawk()
  watching.calm=300+flr(rnd(300))
 else
  watching.calm-=1
 end
 if (btnp(❎)) go(title)
end

function watching.draw()
 draw_sky()
 if (hawk and hawk.prey) circ(hawk.prey.x,hawk.prey.y,6,7)
 print("⬅️➡️⬆️⬇️ tune 🅾️ hawk ❎ back",6,1,7)
 rectfill(0,98,127,127,1)
 for i,slider in ipairs(sliders) do
  local y,chosen,weight=94+i*6,i==watching.row,weights[slider.name]
  print((chosen and "▶" or " ")..slider.name,2,y,chosen and 7 or 13)
  rectfill(50,y,113,y+4,2)
  rectfill(50,y,50+weight*7,y+4,chosen and 10 or i%2==0 and 5 or 14)
  print(weight,118,y,chosen and 7 or 13)
 end
 rectfill(0,91,127,97,2)
 print_centred(sliders[watching.row].help,92,14)
end

-- hunting -------------------------------------------------------------

function hunting.enter()
 -- every hunt is against the same flock, so that scores can be compared.
 hunting.tuned=weights
 reset_weights()
 hawk={x=8,y=30,dx=1,dy=0,dive=0,rest=0}
 hunting.catches,hunting.frames_left,hunting.x,hunting.y=0,hunt_seconds*30,1,0
 sound"cry"
end

local function steer_hawk()
 -- the hawk keeps its last heading, so a tap is as good as a held key.
 local x,y=tonum(btn(➡️))-tonum(btn(⬅️)),tonum(btn(⬇️))-tonum(btn(⬆️))
 if (x~=0 or y~=0) hunting.x,hunting.y=x,y
 if (hawk.x<6) hunting.x=1
 if (hawk.x>121) hunting.x=-1
 if (hawk.y<12) hunting.y=max(hunting.y,y>=0 and 0 or 1)
 if (hawk.y>82) hunting.y=min(hunting.y,y<=0 and 0 or -1)
 if (hunting.x==0 and hunting.y==0) hunting.x=sgn(64-hawk.x)

 hawk.dive,hawk.rest=max(hawk.dive-1),max(hawk.rest-1)
 if btnp(🅾️) and hawk.rest==0 then
  sound"dive"
  hawk.dive,hawk.rest=12,45
 end
 if hawk.dive>0 then
  fly_hawk(hunting.x,hunting.y,3.6,0.9)
  add_particle{x=hawk.x,y=hawk.y,radius=2,life=10,colours={7}}
 else
  fly_hawk(hunting.x,hunting.y,1.6,0.3)
 end
 hawk.x,hawk.y=mid(0,hawk.x,127),mid(8,hawk.y,98)
end

function hunting.update()
 steer_hawk()
 update_flock()
 if (caught(snatch(hawk.dive>0 and 7 or 4))) hunting.catches+=1
 hunting.frames_left-=1
 if (hunting.frames_left==0 or btnp(❎)) set_scene(score)
end

function hunting.draw()
 draw_sky()
 print("caught "..hunting.catches,2,1,7)
 print("time "..ceil(hunting.frames_left/30),98,1,7)
 rectfill(0,112,127,127,1)
 rectfill(0,112,127-hawk.rest*127/45,114,hawk.rest==0 and 10 or 3)
 print_centred("⬅️➡️⬆️⬇️ steer 🅾️ dive ❎ stop",119,7)
end

-- score ---------------------------------------------------------------

function score.enter()
 sound"time_up"
 weights,hawk=hunting.tuned,nil
 score.is_best=hunting.catches>dget(0)
 if (score.is_best) dset(0,hunting.catches)
end

function score.update()
 update_flock()
 -- a pause, so that a late dive does not start another hunt.
 if (scene_frames<20) return
 if (btnp(🅾️)) go(hunting)
 if (btnp(❎)) go(title)
end

function score.draw()
 draw_sky()
 print_heading("\^w\^t"..hunting.catches.." caught",30,7,1)
 rectfill(0,104,127,127,1)
 print_centred(score.is_best and "your best hunt yet!" or "your best is "..dget(0),107,10)
 print_centred("tip: dive as they turn",114,14)
 print_centred("🅾️ hunt again  ❎ back",121,7)
end
