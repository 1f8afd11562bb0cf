local function near(got,want,margin)
 assert(abs(got-want)<=(margin or .01),got.." is not near "..want)
end

local function fly(body,frames)
 for i=1,frames do move_body(body,0,0) end
 return body
end

test("the centre of mass is the parts' weighted average",function()
 local body=new_body({{cabin},{engine,1,aft}},0,0)
 expect(body.mass,6.5)
 near(body.centre_x,-14*2.5/6.5)
 near(body.centre_y,0)
 near(place_of(body,body.parts[1]),0)
end)

test("a section breaks off whole, in place, as a body of its own",function()
 local body=new_body({{cabin},{balloon,1,above},{wing,2,aft},{engine,1,aft}},50,20)
 body.angle,body.dx=.1,2
 local tail,mass=body.parts[3],body.mass
 local x,y=place_of(body,tail)
 local section=break_off(body,body.parts[2])
 expect({#body.parts,#section.parts},{2,2})
 expect(body.mass+section.mass,mass)
 expect(section.dx,2)
 local new_x,new_y=place_of(section,tail)
 near(new_x,x)
 near(new_y,y)
 assert(fly(body,30).dy>1,"a cabin with no balloon falls")
end)

test("rays find the side that faces the wind",function()
 local x,y,width=cast_rays(kinds[balloon].outline,1,0)
 assert(x<-.5)
 near(y,0)
 local _,up,broadside=cast_rays(kinds[balloon].outline,0,1)
 assert(up<-.5 and broadside>width*1.5)
end)

test("a wing's angle changes the force",function()
 local function force(angle) return {wind_force(kinds[wing],angle,-2,0)} end
 near(force(0)[2],0)
 assert(force(-.02)[2]<-.1,"nose up lifts")
 assert(force(-.05)[2]<force(-.02)[2],"and more so when steeper")
 near(force(.05)[2],-force(-.05)[2])
 assert(force(-.05)[1]<0,"at the price of drag")
end)

test("balance tilts a ship, and its wing turns that into a climb or a dive",function()
 local function trial(side)
  return fly(new_body({{cabin},{balloon,1,above},{engine,1,side},{wing,1,below}},0,0),120)
 end
 local tail_heavy,nose_heavy=trial(aft),trial(fore)
 assert(tail_heavy.angle<0 and nose_heavy.angle>0)
 assert(tail_heavy.y<-20 and nose_heavy.y>20)
end)

test("a ship climbs faster with a wing",function()
 local function climb(plan)
  local body=new_body(plan,0,0)
  body.dx,body.helm=2,-1
  return -fly(body,20).y
 end
 assert(climb(plain_ship)>climb{{cabin},{balloon,1,above},{engine,1,aft}}*1.2)
end)
