local floor={box(0,104,128,24)}

-- plays a level made for the test, with signal "a" already on.
local function stage(plan)
 plan.name,plan.hint="test",""
 plan.triggers=plan.triggers or {{"switch","a",0,0}}
 levels[1]=plan
 set_scene(play,1)
 signals.a.on=true
end

local function black(x,y)
 return any_black(x,y,x,y)
end

test("one mass is black, two are white and three are black",function()
 stage{start={5,104},floor,{box(20,20,30,9)},{box(30,20,30,9)},{box(40,20,30,9)}}
 expect({black(19,25),black(20,25),black(30,25),black(40,25)},{false,true,false,true})
end)

test("a wall stops the player at its very edge",function()
 stage{start={10,104},floor,{box(50,40,20,64)}}
 hold("right")
 step(90)
 expect(player.x,47)
end)

test("overlapping masses can be walked through",function()
 stage{start={10,104},floor,{box(50,40,20,64)},{box(50,90,20,14)}}
 hold("right")
 step(90)
 assert(player.x>90)
end)

test("a slope can be walked",function()
 stage{start={10,104},floor,{polygon"30,104,60,74,128,74,128,104"}}
 hold("right")
 step(70)
 expect(player.y,74)
end)

test("a mass pushes the player",function()
 stage{start={40,104},floor,{box(0,84,20,20),actions={{"a",0,60,dx=50}}}}
 step(70)
 expect({player.x,player.y},{73,104})
end)

test("a mass carries a rider, even as it climbs",function()
 stage{start={20,90},floor,{box(10,90,20,5),actions={{"a",0,60,dx=50,dy=-30}}}}
 step(70)
 expect({player.x,player.y},{70,60})
end)

test("being crushed restarts the level",function()
 stage{start={40,104},floor,{box(20,40,40,20),actions={{"a",0,30,dy=44}}}}
 step(30)
 assert(player.gone)
 step(50)
 expect({player.gone,masses[2].y,dget(1)},{nil,0,1})
end)

test("a quarter turn lays a mass flat",function()
 stage{start={5,104},floor,{box(-4,-30,4,30),64,60,actions={{"a",0,10,turn=.25}}}}
 expect({black(62,35),black(40,62)},{true,false})
 step(12)
 expect({black(62,35),black(40,62)},{false,true})
end)

test("a button lets go after its time",function()
 stage{start={20,104},floor,triggers={{"button","a",20,104,frames=40}}}
 step(60)
 player.x=80
 step(39)
 assert(signals.a.on)
 step(1)
 assert(not signals.a.on)
end)

test("the elephant carries the player through the mountain",function()
 set_scene(play,6)
 player.x=39
 assert(black(90,100))
 press("x")
 step(140)
 expect({player.x,player.y,black(90,100)},{91,104,false})
end)

test("the title goes on from the level reached",function()
 set_scene(play,5)
 set_scene(title)
 press("o")
 step(30)
 expect(level_number,5)
end)

test("the recorded game reaches the last colour",function()
 replay("win.input")
 assert(scene==ending)
 expect({level_number,restarts},{11,0})
end)

test("100,000 ticks of random buttons never leave the player in the black",function()
 for number=1,10 do
  set_scene(play,number)
  mash(10000,number)
  assert(scene~=play or player.gone or not blocked(player.x,player.y))
 end
end)
