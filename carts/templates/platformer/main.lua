-- platformer
-- by you
-- run, jump, collect coins and reach the flag.

-- the feel, in pixels and frames at 60 frames a second.
run_speed=1.2
grip=0.2
gravity=0.16
jump_speed=3
fall_speed=3
-- a jump still counts this long after leaving a ledge, or before landing.
jump_grace=6

-- sprite numbers, in sprites.png.
tiles={grass=16,earth=17,coin=18,spikes=19,flag=20}
legend={["="]=tiles.grass,["#"]=tiles.earth,o=tiles.coin,["^"]=tiles.spikes,f=tiles.flag}
sounds={jump=0,coin=1,hurt=2,win=3}

-- p is where the player starts.
level={
 "                                        ",
 "                                        ",
 "                                        ",
 "                                        ",
 "                                        ",
 "                                        ",
 "                    ooo                 ",
 "                   =====                ",
 "              oo                       f",
 "             ====          o       =====",
 "        o                 ===    ==#####",
 "       ===                     ==#######",
 " p     ###       o   ^^        #########",
 "=======###==  =========== =====#########",
 "############  ########### ##############",
 "############  ########### ##############"
}

function _init()
 for y,row in ipairs(level) do
  for x=1,#row do
   mset(x-1,y-1,legend[row[x]] or 0)
   if row[x]=="p" then start={x=x*8-8,y=y*8-8} end
  end
 end
 coins,won=0,false
 respawn()
end

function respawn()
 player={x=start.x,y=start.y,dx=0,dy=0,air_frames=0,jump_wish=0}
end

function solid_at(x,y)
 local tile=mget(x/8,y/8)
 return tile==tiles.grass or tile==tiles.earth or x<0 or x>=#level[1]*8
end

-- the player's box is a little narrower than the sprite.
function blocked(x,y)
 return solid_at(x+1,y) or solid_at(x+6,y) or solid_at(x+1,y+7) or solid_at(x+6,y+7)
end

function steer()
 local push=tonum(btn(➡️))-tonum(btn(⬅️))
 player.dx+=mid(-grip,push*run_speed-player.dx,grip)
 if push~=0 then player.flipped=push<0 end

 player.jump_wish=btnp(🅾️) and jump_grace or max(player.jump_wish-1,0)
 if player.jump_wish>0 and player.air_frames<jump_grace then
  player.dy,player.jump_wish,player.air_frames=-jump_speed,0,jump_grace
  sfx(sounds.jump)
 end
end

-- one axis at a time, so that the player slides along walls.
function move()
 if blocked(player.x+player.dx,player.y) then player.dx=0 end
 player.x+=player.dx

 player.dy=min(player.dy+gravity,fall_speed)
 player.air_frames=min(player.air_frames+1,jump_grace)
 if blocked(player.x,player.y+player.dy) then
  if player.dy>0 then
   player.y,player.air_frames=flr((player.y+player.dy)/8)*8,0
  end
  player.dy=0
 end
 player.y+=player.dy
end

function touch_tile()
 local x,y=(player.x+4)/8,(player.y+4)/8
 local tile=mget(x,y)
 if tile==tiles.coin then
  mset(x,y,0)
  coins+=1
  sfx(sounds.coin)
 elseif tile==tiles.spikes or y>#level then
  respawn()
  sfx(sounds.hurt)
 elseif tile==tiles.flag then
  won=true
  sfx(sounds.win)
 end
end

function _update60()
 if won then
  if btnp(❎) then _init() end
  return
 end
 steer()
 move()
 touch_tile()
end

function player_sprite()
 if player.air_frames>=jump_grace then return 3 end
 return player.dx==0 and 1 or 1+flr(player.x/6)%2
end

function _draw()
 local scroll=mid(0,flr(player.x)-60,#level[1]*8-128)
 cls(12)
 -- the hills pass at half speed, which makes them look far away.
 for hill=0,5 do
  circfill(hill*56-scroll/2,124+hill%2*10,44,13)
 end
 camera(scroll,0)
 map()
 spr(player_sprite(),player.x,player.y,1,1,player.flipped)
 camera()
 spr(tiles.coin,2,2)
 print(coins,12,4,7)
 if won then print("you made it! ❎ plays again",10,24,7) end
 if scroll==0 then print("⬅️➡️ run  🅾️ jump",56,4,7) end
end
