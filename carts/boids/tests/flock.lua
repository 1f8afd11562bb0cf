local function only_urge(name)
 weights={separation=0,alignment=0,cohesion=0,fear=0}
 if (name) weights[name]=6
 balloons={}
end

local function bird_at(x,y,dx,dy)
 local bird=new_bird(x,y)
 bird.dx,bird.dy=dx,dy
 return bird
end

local function fly_for(frames)
 for i=1,frames do update_flock() end
end

-- 1 when all the birds fly the same way, and near 0 when they do not.
local function agreement()
 local x,y=0,0
 for bird in all(birds) do
  local angle=atan2(bird.dx,bird.dy)
  x+=cos(angle)
  y+=sin(angle)
 end
 return length(x,y)/#birds
end

local function birds_near(thing,reach)
 local total=0
 for bird in all(birds) do
  if (distance(bird,thing)<reach) total+=1
 end
 return total
end

-- two birds side by side, and how far apart they are 12 frames later.
local function gap_after(urge,gap)
 only_urge(urge)
 birds={bird_at(40,35,1,0),bird_at(40,35+gap,1,0)}
 fly_for(12)
 return distance(birds[1],birds[2])
end

test("with no urges, birds fly straight on",function()
 assert(abs(gap_after(nil,10)-10)<0.1)
end)

test("separation parts birds that are too close",function()
 assert(gap_after("separation",3)>7)
end)

test("cohesion draws neighbours together, but not strangers",function()
 assert(gap_after("cohesion",16)<12)
 assert(gap_after("cohesion",30)>29.9)
end)

test("alignment brings headings together",function()
 only_urge("alignment")
 birds={bird_at(40,45,0.7,0.7),bird_at(40,55,0.7,-0.7)}
 fly_for(20)
 assert(agreement()>0.98)
end)

test("separation steers round a balloon without touching it",function()
 only_urge("separation")
 birds,balloons={bird_at(30,47,1.3,0)},{{x=64,y=50,radius=10}}
 for i=1,60 do
  fly_for(1)
  assert(distance(birds[1],balloons[1])>11)
 end
end)

test("a scattered flock comes to agree",function()
 assert(agreement()<0.4)
 -- it keeps parting for balloons and edges, so give it half a minute.
 local best=0
 for i=1,90 do
  fly_for(10)
  best=max(best,agreement())
 end
 assert(best>0.85)
end)

test("the hawk goes for whichever bird is nearest",function()
 birds={bird_at(100,50,1,0),bird_at(64,80,1,0)}
 hawk={x=64,y=50,dx=1,dy=0,patience=99}
 update_wild_hawk()
 assert(hawk.prey==birds[2] and hawk.dy>0)
 birds[1].x=80
 update_wild_hawk()
 assert(hawk.prey==birds[1])
end)

test("fear splits the flock, and it forms again",function()
 assert(weights.fear>weights.alignment and weights.fear>weights.cohesion)
 birds,balloons={},{}
 for i=0,35 do add(birds,bird_at(49+i%6*6,35+i\6*6,1,0)) end
 hawk={x=64,y=50}
 fly_for(20)
 expect(birds_near(hawk,20),0)
 assert(agreement()<0.6)
 hawk=nil
 local best=0
 for i=1,40 do
  fly_for(10)
  best=max(best,birds_near(birds[1],45))
 end
 assert(best>=30)
end)

test("a hawk comes from time to time, and leaves",function()
 press("o")
 local visits,was=0
 for i=1,200 do
  step(10)
  if (hawk and not was) visits+=1
  was=hawk
 end
 assert(visits>=2)
 expect(#birds,flock_size)
end)

test("the sliders set the weights, and a hunt leaves them alone",function()
 for button in all(split"o,right,down,left,left,x,x,x") do press(button) end
 expect(weights,{separation=6,alignment=2,cohesion=3,fear=8})
end)

test("the recorded hunt runs to its score, which is saved",function()
 replay("hunt.input")
 expect(scene==score,true)
 expect(hunting.frames_left,0)
 assert(hunting.catches>=10)
 expect(dget(0),hunting.catches)
end)

test("100,000 ticks of random buttons keep the flock whole and in the sky",function()
 for seed=1,4 do mash(25000,seed) end
 expect(birds_near({x=64,y=50},130),flock_size)
 for i=1,3 do
  step(25)
  if (scene~=title) press("x")
 end
 expect(scene==title,true)
end)
