-- workshop: time stops while you choose where a part goes.

most_parts=7

-- a ship may not overlap itself, or sprawl.
local function sound_design(parts)
 for part in all(parts) do
  if (abs(part.x)>23 or part.y<-24 or part.y>13) return false
  for other in all(parts) do
   local a,b=kinds[part.kind],kinds[other.kind]
   if other~=part and abs(part.x-other.x)<a.w+b.w and abs(part.y-other.y)<a.h+b.h then
    return false
   end
  end
 end
 return true
end

-- returns every plan that adds a part to your ship, or swaps it for one of
-- its kind, and the number of the wisest. plan.new is the part's place.
function ways_to_fit(part)
 local plans,best={}
 local function offer(place,parent,side,cost)
  local plan=plan_of(ship)
  plan[place],plan.new={part.kind,parent,side,part.health,part.paint},place
  local trial=new_body(plan,0,0)
  if sound_design(trial.parts) then
   plan.cost=cost+abs(imbalance(trial))
   if (part.kind==balloon) plan.cost+=max(trial.parts[place].y+12)
   add(plans,plan)
   if (not best or plan.cost<plans[best].cost) best=#plans
  end
 end
 for i,entry in ipairs(plan_of(ship)) do
  if (entry[1]==part.kind) offer(i,entry[2],entry[3],entry[4]*12-8)
  if #ship.parts<most_parts then
   for side=fore,below do offer(#ship.parts+1,i,side,0) end
  end
 end
 return plans,best
end

function refit(plan)
 ship.parts=build_parts(plan)
 weigh(ship)
end

-- the arrows step round a list of so many things.
local function step_through(number,count)
 local move=tonum(btnp(➡️) or btnp(⬇️))-tonum(btnp(⬅️) or btnp(⬆️))
 if (move~=0) sfx(5)
 return (number+move-1)%count+1
end

local function draw_bench(plan,chosen,heading,buttons)
 cls(12)
 for i=0,128,16 do
  line(i,0,i,127,13)
  line(0,i,127,i)
 end
 -- the ship hangs as it would fly, so you can see its balance.
 local body=new_body(plan,0,0)
 local off=imbalance(body)
 body.x,body.y,body.angle=body.centre_x*2+64,body.centre_y*2+68,off/140
 draw_body(body,2)
 local part=body.parts[chosen]
 local x,y=arm_of(body,part)
 draw_sight(body.x+x*2,body.y+y*2,kinds[part.kind],2)
 circfill(body.x,body.y,4,1)
 circfill(body.x,body.y,3,10)
 circfill(body.x,body.y,1,1)
 draw_panel(-1,11)
 print_centred(heading,3,7)
 draw_panel(100,128)
 local trouble=total(body,"lift")<body.mass*gravity and "too heavy!"
  or off>2 and "nose heavy" or off<-2 and "tail heavy"
 print("weight "..ceil(body.mass),4,104,7)
 print("● "..(trouble or "balanced"),72,104,trouble and 9 or 10)
 print_centred("⬅️➡️ choose",113,6)
 print_centred(buttons,121,7)
end

fitting={}

function fitting.enter(part)
 fitting.name=kinds[part.kind].name
 fitting.plans,fitting.number=ways_to_fit(part)
 if not fitting.number then
  announce("no room for the "..fitting.name)
  set_scene(flight)
 end
end

function fitting.update()
 -- ignore buttons that were meant for flying.
 if (scene_frames<8) return
 fitting.number=step_through(fitting.number,#fitting.plans)
 if btnp(🅾️) then
  refit(fitting.plans[fitting.number])
  sfx(4)
  set_scene(flight)
 elseif btnp(❎) then
  sfx(2)
  set_scene(flight)
 end
end

function fitting.draw()
 local plan=fitting.plans[fitting.number]
 draw_bench(plan,plan.new,
  (plan.new>#ship.parts and "add the " or "swap in the ")..fitting.name.." here?",
  "🅾️ bolt it on   ❎ drop it")
end

workshop={}

function workshop.enter()
 workshop.number=1
 sfx(5)
end

local function holds_others(part)
 for other in all(ship.parts) do
  if (other.parent==part) return true
 end
end

function workshop.update()
 workshop.number=step_through(workshop.number,#ship.parts-1)
 local part=ship.parts[workshop.number+1]
 if btnp(🅾️) and not holds_others(part) then
  break_off(ship,part)
  set_scene(fitting,part)
 elseif btnp(❎) then
  set_scene(flight)
 end
end

function workshop.draw()
 local part=ship.parts[workshop.number+1]
 draw_bench(plan_of(ship),workshop.number+1,
  kinds[part.kind].name..": "..ceil(part.health*100).."% sound",
  (holds_others(part) and "holds a part" or "🅾️ move it").."   ❎ fly on")
end
