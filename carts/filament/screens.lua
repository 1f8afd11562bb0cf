-- the title, the levels and the ending.
-- the save holds the level reached in slot 0, and the restarts so far in 1.

title,play,ending={},{},{}

function load_level(plan)
 level,level_frames=plan,0
 clear_particles()
 make_triggers()
 make_masses()
 make_player(unpack(level.start))
end

local function update_level()
 level_frames=(level_frames+1)%30000
 update_triggers()
 update_particles()
end

local function draw_level()
 draw_masses()
 if level.door then
  local x,y=unpack(level.door)
  spr(blink(.8) and 10 or 12,x-8,y-16,2,2)
 end
 if level.flower then
  local x,y=unpack(level.flower)
  spr(14,x-8,y-16,2,2,blink(1.6))
 end
 draw_triggers()
 if (not player.gone) draw_player()
 draw_particles()
end

function title.enter()
 load_level(title_level)
 menuitem(1)
 music(tunes.grey,0,3)
end

function title.update()
 update_level()
 move_masses(0,0)
 if (btnp(❎) and dget(0)>1) memset(0x5e00,0,8)
 if (btnp(🅾️)) wipe_to(play,mid(1,flr(dget(0)),#levels))
end

function title.draw()
 cls(7)
 draw_level()
 print_centred("black is solid, except",87,7)
 print_centred("where two shapes overlap",94,7)
 print_centred("⬅️➡️ walk  🅾️ jump  ❎ pull",104,6)
 local saved=dget(0)>1
 print_centred(saved and "🅾️ go on from level "..dget(0) or "🅾️ begin",114,blink(1) and 7 or 6)
 if (saved) print_centred("❎ forget it all",121,5)
end

local function restart()
 dset(1,min(dget(1)+1,999))
 wipe_to(play,level_number)
end

function play.enter(number)
 level_number=number
 dset(0,number)
 load_level(levels[number])
 menuitem(1,"restart level",restart)
end

local function reached(spot,reach)
 return spot and abs(player.x-spot[1])<reach and abs(player.y-spot[2])<6
end

function play.update()
 update_level()
 if player.gone then
  player.gone+=1
  if (player.gone==14) restart()
 elseif not update_player() then
  player.gone=0
  sfx(sounds.crush)
 elseif reached(level.door,5) then
  sfx(sounds.door)
  wipe_to(play,level_number+1)
 elseif reached(level.flower,12) then
  set_scene(ending)
 end
end

function play.draw()
 cls(7)
 if (player.gone and player.gone<6) camera(0,player.gone%2*2-1)
 draw_level()
 camera()
 rectfill(0,0,127,17,0)
 print_centred(level_number..". "..level.name,2,7)
 print_centred(level.hint,10,6)
end

function ending.enter()
 restarts=dget(1)
 memset(0x5e00,0,8)
 menuitem(1)
 player.dx,player.dy=0,0
 music(tunes.colour,0,7)
end

function ending.update()
 update_level()
 local x,y=unpack(level.flower)
 add_particle{
  x=x,y=y-12,dx=rnd(2)-1.4,dy=-rnd(1.4),gravity=.008,life=70,radius=1.2,
  colours={7,rnd{8,11,12,14}}
 }
 if (scene_frames>120 and btnp(🅾️)) wipe_to(title)
end

-- the colour spreads from the flower in rings, and becomes a dawn.
function ending.draw()
 cls(7)
 local x,y=unpack(level.flower)
 for i,colour in ipairs(split"1,2,8,14,9,10,7") do
  local radius=min((scene_frames-i*10)*1.5,148-i*19)
  if (radius>0) circfill(x,y-8,radius+sin(time()/5+i/7)*2,colour)
 end
 -- the grey one's bulb lights up.
 pal(6,10)
 pal(5,4)
 draw_level()
 pal()
 if scene_frames>90 then
  print_centred("one colour was enough.",112,10)
  print_centred("restarts: "..restarts.."   🅾️ the end",120,6)
 end
end
