-- the simulation. no bird knows the flock: each sees only its neighbours.
-- everything that flies has a place (x, y) and a velocity (dx, dy).

flock_size=36
-- how far a bird sees friends, how close is too close, and how far it sees a hawk.
local sight,elbow_room,alarm=22,11,30
local slowest,fastest,fleeing=0.8,1.3,2
local sky_top,sky_bottom=10,90

-- how much each urge counts, from 0 to 9. fear outweighs the two that hold
-- the flock together, so it splits round a hawk and then joins up again.
function reset_weights()
 weights={separation=5,alignment=4,cohesion=3,fear=8}
end

function new_bird(x,y)
 local angle=rnd()
 return {x=x,y=y,dx=cos(angle),dy=sin(angle),flap=rnd(4),fright=0}
end

function new_flock()
 reset_weights()
 birds,hawk={},nil
 for i=1,flock_size do add(birds,new_bird(rnd(128),sky_top+rnd(70))) end
 balloons={{x=26,y=52,radius=10},{x=98,y=36,radius=10}}
end

-- squares of more than 181 do not fit in a number, so we scale down first.
function length(x,y)
 return sqrt((x/16)^2+(y/16)^2)*16
end

function distance(a,b)
 return length(a.x-b.x,a.y-b.y)
end

-- adds a push of some strength, along x and y, to a velocity.
local function push(flyer,x,y,strength)
 local angle=atan2(x,y)
 flyer.dx+=cos(angle)*strength
 flyer.dy+=sin(angle)*strength
end

local function fly(flyer,least,most)
 local angle,speed=atan2(flyer.dx,flyer.dy),sqrt(flyer.dx^2+flyer.dy^2)
 speed=mid(least,speed,most)
 flyer.dx,flyer.dy=cos(angle)*speed,sin(angle)*speed
 flyer.x+=flyer.dx
 flyer.y+=flyer.dy
end

-- how far a value has strayed outside a range.
local function beyond(low,value,high)
 return value-mid(low,value,high)
end

-- a balloon is solid: whatever ends up inside is put back on its skin.
local function keep_out(flyer)
 for balloon in all(balloons) do
  if abs(flyer.x-balloon.x)<balloon.radius and distance(flyer,balloon)<balloon.radius then
   local angle=atan2(flyer.x-balloon.x,flyer.y-balloon.y)
   flyer.x=balloon.x+cos(angle)*balloon.radius
   flyer.y=balloon.y+sin(angle)*balloon.radius
  end
 end
end

-- the birds -----------------------------------------------------------

-- sums up a bird's neighbours, and steers it by the three urges.
local function follow_neighbours(bird)
 local x,y,seen=bird.x,bird.y,0
 local away_x,away_y,heading_x,heading_y,middle_x,middle_y=0,0,0,0,0,0
 for i=1,#birds do
  local other=birds[i]
  local to_x,to_y=other.x-x,other.y-y
  -- a cheap test first: this runs for every pair of birds.
  if to_x<sight and to_x>-sight and to_y<sight and to_y>-sight and other~=bird then
   seen+=1
   heading_x+=other.dx
   heading_y+=other.dy
   middle_x+=to_x
   middle_y+=to_y
   local squared=to_x*to_x+to_y*to_y+1
   if squared<elbow_room*elbow_room then
    away_x-=to_x/squared
    away_y-=to_y/squared
   end
  end
 end
 if (seen==0) return
 local separation,alignment,cohesion=weights.separation/6,weights.alignment/26,weights.cohesion/500
 bird.dx+=away_x*separation+(heading_x/seen-bird.dx)*alignment+middle_x/seen*cohesion
 bird.dy+=away_y*separation+(heading_y/seen-bird.dy)*alignment+middle_y/seen*cohesion
end

-- pushes a bird away from a thing, harder as it gets closer than reach.
local function shun(bird,thing,reach,strength)
 if (abs(bird.x-thing.x)>reach or abs(bird.y-thing.y)>reach) return
 local closeness=1-distance(bird,thing)/reach
 if (closeness>0) push(bird,bird.x-thing.x,bird.y-thing.y,closeness*strength)
 return closeness>0
end

-- half of the birds look at their neighbours each frame, to spare the cpu.
local turn=0

function update_flock()
 turn=1-turn
 for i,bird in ipairs(birds) do
  if (i%2==turn) follow_neighbours(bird)
  for balloon in all(balloons) do
   shun(bird,balloon,balloon.radius+12,weights.separation/8)
  end
  bird.fright=max(bird.fright-1)
  if (hawk and weights.fear>0 and shun(bird,hawk,alarm,weights.fear/12)) bird.fright=12
  -- a gentle turn at the edges keeps the flock in view.
  bird.dx-=beyond(20,bird.x,107)/90
  bird.dy-=beyond(sky_top+14,bird.y,sky_bottom-16)/80
  fly(bird,slowest,bird.fright>0 and fleeing or fastest)
  keep_out(bird)
  bird.flap+=bird.fright>0 and 0.6 or 0.25
 end
 for i,balloon in ipairs(balloons) do
  balloon.x=(balloon.x+12+i/30)%152-12
  balloon.y+=sin(t()/9+i/2)/12
 end
end

-- the hawk ------------------------------------------------------------

function nearest_bird(to)
 local best,best_distance
 for bird in all(birds) do
  local how_far=distance(bird,to)
  if (not best or how_far<best_distance) best,best_distance=bird,how_far
 end
 return best,best_distance
end

function call_hawk()
 local side=rnd{-1,1}
 hawk={x=64-side*76,y=sky_top+rnd(30),dx=side,dy=0,patience=210}
end

-- turns the hawk towards x and y, and flies it. it turns wider than a bird.
function fly_hawk(x,y,speed,agility)
 push(hawk,x,y,agility)
 fly(hawk,1,speed)
 keep_out(hawk)
end

-- takes the nearest bird if it is in reach, and returns it. a new bird
-- flies in from the far side, so the flock never runs out.
function snatch(reach)
 local bird,how_far=nearest_bird(hawk)
 if (how_far>reach) return
 del(birds,bird)
 add(birds,new_bird(hawk.x<64 and 140 or -12,sky_top+rnd(60)))
 return bird
end

-- a wild hawk chases whichever bird is nearest, until it has one or gives up.
-- returns its catch.
function update_wild_hawk()
 hawk.patience-=1
 if hawk.patience<=0 then
  hawk.prey=nil
  fly_hawk(hawk.dx,-2,2,0.15)
  if (hawk.y<-12) hawk=nil
  return
 end
 hawk.prey=nearest_bird(hawk)
 -- it pulls up before the marsh.
 hawk.dy-=max(hawk.y-sky_bottom+20)/50
 fly_hawk(hawk.prey.x-hawk.x,hawk.prey.y-hawk.y,1.7,0.13)
 local catch=snatch(3)
 if (catch) hawk.patience=0
 return catch
end
