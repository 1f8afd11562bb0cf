-- the climber is 6 pixels by 14, with x,y between their feet.
-- player.state is one of the functions in `states`, and runs each frame.

states={}
local height=14

function make_player(x,y)
 player={
  x=x,y=y,dx=0,dy=0,facing=1,stride=0,grace=0,wish=0,timer=0,
  state=states.free,grounded=true
 }
end

local function enter(state)
 player.state,player.timer,player.rope,player.gliding=state,0
end

local function blocked(x,y)
 for top in all{y-height,y-7,y-.01} do
  if (solid(x-3,top) or solid(x+2.99,top)) return true
 end
end

local function steering()
 return tonum(btn(➡️))-tonum(btn(⬅️))
end

local function dust(count)
 for _=1,count do
  add_particle{
   x=player.x,y=player.y-1,dx=rnd(2)-1,dy=-rnd(.7),gravity=.04,
   life=8+rnd(10),radius=1.4,colours={15,14,4}
  }
 end
end

local function faint()
 sfx(sounds.faint)
 dust(16)
 enter(states.fallen)
end

local function land()
 if (player.dy>fatal_landing) return faint()
 if player.dy>1.5 then
  sfx(sounds.land)
  dust(player.dy*2)
 end
 if (player.dy>hard_landing) enter(states.winded)
end

-- hangs from the corner at x,y, facing it.
local function hang(x,y,facing)
 enter(states.hanging)
 player.x,player.y,player.facing=x-facing*3,y+height,facing
 player.dx,player.dy,player.grace,player.wish=0,0,0,0
 sfx(sounds.grab)
end

-- catches a ledge that the hands have just fallen past.
local function catch_ledge()
 local x,hands=player.x+player.facing*6,player.y-height
 local top=hands\8*8
 if player.dy>0 and hands-top<=player.dy+2 and solid(x,top)
  and not solid(x,top-1) and not solid(x,top-9) and tile_at(x,top-1)~="^" then
  local corner=x\8*8+(player.facing<0 and 8 or 0)
  if (not blocked(corner-player.facing*3,top+height)) hang(corner,top,player.facing)
 end
end

local function long_drop()
 for y=player.y,player.y+52,8 do
  if (tile_at(player.x,y)=="^") return true
  if (solid(player.x,y)) return false
 end
 return true
end

local function catch_rope()
 local rope,along=rope_near(player.x,player.y-11)
 if rope and rope~=player.last_rope then
  enter(states.on_rope)
  -- on a long rope a swing would only hit the wall.
  rope.grip,rope.speed=along,rope.length>100 and 0 or player.dx
  player.rope,player.last_rope=rope,rope
  sfx(sounds.grab)
 end
end

local function leave_footprints()
 local before=player.stride
 player.stride=player.dx==0 and 0 or (before+abs(player.dx)/4)%4
 if player.dx~=0 and player.stride\2~=before\2 and solid(player.x,player.y) then
  add(footprints,{x=player.x,y=player.y,age=0})
  sfx(sounds.step)
 end
end

local function fall()
 local was_gliding=player.gliding
 player.gliding=has_cloak and player.dy>(was_gliding and 0 or 2.7)
 if (player.gliding and not was_gliding) sfx(sounds.cloak)
 local drag=player.gliding and cloak_drag or body_drag
 player.dy+=gravity-drag*player.dy*abs(player.dy)
 player.grounded=false
 if not blocked(player.x,player.y+player.dy) then
  player.y+=player.dy
  return
 end
 if player.dy>0 then
  player.y=(player.y+player.dy)\8*8
  player.grounded,player.last_rope=true
  land()
 end
 player.dy=0
end

function states.free()
 local way=steering()
 if (way~=0) player.facing=way
 -- a leap keeps its speed, so it needs no held key.
 if player.grounded or player.gliding or way~=0 then
  local grip=player.grounded and ground_grip or air_grip
  player.dx+=mid(-grip,way*run_speed-player.dx,grip)
 end
 player.wish=btnp(🅾️) and grace_frames or max(player.wish-1,0)
 if player.grounded then
  player.grace,player.edge=grace_frames,{player.x,player.y}
  leave_footprints()
 elseif player.grace>0 then
  player.grace-=1
  -- whoever walks off a long drop twists round and catches the edge.
  if player.grace==0 and not has_cloak and long_drop() then
   local x,y=unpack(player.edge)
   local corner,facing=(x+4)\8*8,solid(x-3,y) and -1 or 1
   if (not blocked(corner-facing*3,y+height)) return hang(corner,y,facing)
  end
 end
 if player.wish>0 and player.grace>0 then
  player.dy,player.wish,player.grace=-jump_speed,0,0
  sfx(sounds.jump)
 end
 if blocked(player.x+player.dx,player.y) then
  player.dx=0
 else
  player.x+=player.dx
 end
 fall()
 if tile_at(player.x,player.y-3)=="^" then
  faint()
 elseif not player.grounded then
  if (player.timer>8) catch_ledge()
  if (player.state==states.free) catch_rope()
 end
end

function states.hanging()
 if btnp(⬇️) then
  enter(states.free)
 elseif btnp(⬆️) or btnp(🅾️) or player.timer>10 and steering()==player.facing then
  enter(states.climbing)
  sfx(sounds.jump)
 end
end

-- up first, and then over.
function states.climbing()
 if player.timer<=height/2 then
  player.y-=2
 else
  player.x+=player.facing
  if (player.timer==height/2+6) enter(states.free)
 end
end

function states.on_rope()
 local rope,way=player.rope,steering()
 if (way~=0) player.facing=way
 rope.speed+=way*.045
 local climb=tonum(btn(⬇️))*1.3-tonum(btn(⬆️))*.8
 rope.grip=mid(12,rope.grip+climb,rope.length)
 player.stride=rope.grip/3%4
 local x,y=rope_point(rope,rope.grip)
 if blocked(x,y+11) then
  -- bump, and swing back.
  rope.angle*=.9
  rope.speed*=-.3
 else
  player.x,player.y=x,y+11
 end
 local slid_off=rope.grip==rope.length and climb>0 and not long_drop()
 if btnp(🅾️) or slid_off then
  player.dx,player.dy,player.grace=0,0,0
  if not slid_off then
   player.dx=mid(-2,rope.speed+player.facing*run_speed,2)
   player.dy=-jump_speed*.85
   sfx(sounds.jump)
  end
  enter(states.free)
 end
end

function states.winded()
 player.dx=0
 if (player.timer>9) enter(states.free)
end

function states.fallen()
 if (player.timer==24) wipe_to(play)
end

function update_player()
 player.timer=min(player.timer+1,999)
 player.state()
end

local function pose()
 local state=player.state
 if (state==states.fallen) return 10
 if (state==states.winded or state==states.climbing and player.timer>4) return 9
 if (state==states.hanging or state==states.climbing) return 7
 if (state==states.on_rope) return 7+player.stride\2
 if (player.gliding) return 7
 if (not player.grounded) return 6
 return player.dx==0 and tonum(blink(1.4)) or 2+player.stride\1
end

function draw_player()
 local x,y,facing,frame=player.x,player.y,player.facing,pose()
 -- the scarf streams away from the way that we are going.
 for i=1,frame<9 and 6 or 0 do
  local wind=indoors() and facing*.3 or 1
  local flutter=sin(time()*2-i/6)*i/5
  local scarf_x,scarf_y=x-facing*2-i*mid(-1,wind+player.dx/2,1),y-10+flutter+i*(.3-player.dy/4)
  rectfill(scarf_x,scarf_y,scarf_x,scarf_y+1,8)
 end
 spr(frame,x-4,y-16,1,2,facing<0)
 if (player.gliding) spr(12,x-12,y-23+sin(time()*2)*.6,3,1)
 if (indoors()) spr(11,x-4+facing*(frame<7 and 5 or -4),y-8+sin(player.stride/2)*.7)
end
