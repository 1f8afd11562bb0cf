-- top-down
-- by you
-- find the key, dodge the slimes and open the chest.

-- the feel, in pixels a frame at 30 frames a second.
walk_speed=1.5
slime_speed=0.5

-- sprite numbers, in sprites.png.
tiles={grass=16,wall=17,tree=18,door=19,key=20,chest=21}
legend={["#"]=tiles.wall,t=tiles.tree,d=tiles.door,k=tiles.key,c=tiles.chest}
solid={[tiles.wall]=true,[tiles.tree]=true,[tiles.door]=true}
sounds={door=0,key=1,hurt=2,win=3}

-- each 16x16 tiles is a screen. p is the player, and s a slime.
world={
 "tttttttttttttttttttttttttttttttt",
 "tttttttttttttttttttttttttttttttt",
 "t..............tt..............t",
 "t..#######.....tt..t.......k...t",
 "t..#.....#..t..tt..............t",
 "t..#..c..#.....tt.....s......t.t",
 "t..#.....#.....tt..............t",
 "t..###d###............tt.......t",
 "t.....................tt...s...t",
 "t..............................t",
 "t.....p........tt..s...........t",
 "t..........t...tt..........t...t",
 "t..t...........tt..............t",
 "t.........s....tt....t.........t",
 "t..............tt..............t",
 "tttttttttttttttttttttttttttttttt"
}

function _init()
 slimes={}
 for y,row in ipairs(world) do
  for x=1,#row do
   local place={x=x*8-8,y=y*8-8,dx=slime_speed}
   mset(x-1,y-1,legend[row[x]] or tiles.grass)
   if row[x]=="p" then player=place end
   if row[x]=="s" then add(slimes,place) end
  end
 end
 hearts,has_key,won,safe_frames=3,false,false,0
end

-- a box is smaller than its sprite, so that it slips through doorways.
function blocked(x,y)
 for corner_x=x+2,x+5,3 do
  for corner_y=y+3,y+7,4 do
   if solid[mget(corner_x/8,corner_y/8)] then return true end
  end
 end
 return false
end

-- one axis at a time, so that things slide along walls.
function move(thing,dx,dy)
 if not blocked(thing.x+dx,thing.y) then thing.x+=dx end
 if not blocked(thing.x,thing.y+dy) then thing.y+=dy end
end

-- uses whatever lies just ahead of the player.
function reach(dx,dy)
 local x,y=(player.x+4+dx*4)/8,(player.y+5+dy*4)/8
 local tile=mget(x,y)
 if tile==tiles.key then
  mset(x,y,tiles.grass)
  has_key=true
  sfx(sounds.key)
 elseif tile==tiles.door and has_key then
  mset(x,y,tiles.grass)
  has_key=false
  sfx(sounds.door)
 elseif tile==tiles.chest then
  won=true
  sfx(sounds.win)
 end
end

function update_player()
 local dx=tonum(btn(➡️))-tonum(btn(⬅️))
 local dy=tonum(btn(⬇️))-tonum(btn(⬆️))
 move(player,dx*walk_speed,dy*walk_speed)
 reach(dx,dy)
 if dx~=0 then player.flipped=dx<0 end
 player.walking=dx~=0 or dy~=0
 safe_frames=max(safe_frames-1,0)
end

function update_slime(slime)
 if blocked(slime.x+slime.dx,slime.y) then slime.dx*=-1 end
 move(slime,slime.dx,0)
 if safe_frames==0 and abs(slime.x-player.x)<6 and abs(slime.y-player.y)<6 then
  hearts-=1
  safe_frames=45
  sfx(sounds.hurt)
 end
end

function _update()
 if won or hearts==0 then
  if btnp(❎) then _init() end
  return
 end
 update_player()
 foreach(slimes,update_slime)
end

function status()
 if won then return "treasure! ❎ again" end
 if hearts==0 then return "slimed! ❎ again" end
 return has_key and "now, the door" or "find the key"
end

function _draw()
 local beat=flr(time()*6)%2
 cls(3)
 camera(flr((player.x+4)/128)*128,flr((player.y+4)/128)*128)
 map()
 for slime in all(slimes) do
  spr(4+beat,slime.x,slime.y)
 end
 if safe_frames%4<2 then
  spr(player.walking and 1+beat or 1,player.x,player.y,1,1,player.flipped)
 end
 camera()
 rectfill(0,0,127,7,0)
 print(sub("♥♥♥",1,hearts),1,1,8)
 print(status(),40,1,7)
end
