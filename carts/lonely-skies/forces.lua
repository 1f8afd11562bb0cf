-- forces: weight, balloons, engines and wind, each pushing at its own part.

gravity=.25
local wind_rays=3
local burner=.24     -- the share of its weight that the helm adds to lift
local wing_throw=.06 -- turns that a wing swivels at full helm
local lean=.06       -- turns that the pilot leans the ship at full helm
local keel=.12       -- how hard the pilot fights a bad balance

-- an outline is a list of corners, clockwise, each with the normal of the
-- edge that leads to it. wings are flat plates, and the rest are octagons.
for number,kind in ipairs(kinds) do
 local corners,sides={},number==wing and 2 or 8
 for i=1,sides do
  local turn=i/sides+(sides>2 and 1/16 or 0)
  corners[i]={x=cos(turn)*kind.w,y=-sin(turn)*kind.h}
 end
 for i,corner in ipairs(corners) do
  local last=corners[i-1] or corners[sides]
  local outward=atan2(corner.y-last.y,last.x-corner.x)
  corner.normal_x,corner.normal_y=cos(outward),sin(outward)
 end
 kind.outline=corners
end

-- casts parallel rays at an outline, along the unit vector x,y. returns
-- the average normal where they strike, and the width that they span.
function cast_rays(outline,x,y)
 local across,reach={},0
 for i,corner in ipairs(outline) do
  across[i]=corner.x*y-corner.y*x
  reach=max(reach,across[i])
 end
 local normal_x,normal_y,from=0,0,across[#outline]
 for i,corner in ipairs(outline) do
  local to=across[i]
  -- only the edges that face the wind run this way.
  if to>from then
   for ray=1,wind_rays do
    local offset=reach*((ray*2-1)/wind_rays-1)
    if from<=offset and offset<to then
     normal_x+=corner.normal_x
     normal_y+=corner.normal_y
    end
   end
  end
  from=to
 end
 return normal_x/wind_rays,normal_y/wind_rays,reach*2
end

-- the force on a kind of part, turned by angle, in air that moves by x,y.
function wind_force(kind,angle,x,y)
 local heading,speed=atan2(x,y)+angle,length(x,y)
 local normal_x,normal_y,width=cast_rays(kind.outline,cos(heading),sin(heading))
 -- the cap stops a light part from being flung faster than the wind.
 local pressure=min(kind.drag*width*speed,kind.mass*.7)*speed
 return rotate(-normal_x*pressure,-normal_y*pressure,angle)
end

-- a push at x,y from the centre of mass both moves and turns a body.
function push(body,x,y,force_x,force_y)
 body.dx+=force_x/body.mass
 body.dy+=force_y/body.mass
 body.spin+=(x*force_y-y*force_x)/body.inertia
end

function move_body(body,wind_x,wind_y)
 local air_x,air_y,spin=wind_x-body.dx,wind_y-body.dy,body.spin
 -- a crew burns just enough gas to float, if the balloons can hold it.
 local heat=body.crewed and body.mass*gravity*(1-body.helm*burner)/max(total(body,"lift"),.1) or .15
 for part in all(body.parts) do
  local x,y=arm_of(body,part)
  if (part.kind==wing) part.tilt=body.helm*wing_throw
  local force_x,force_y=wind_force(kinds[part.kind],body.angle+part.tilt,air_x+spin*y,air_y-spin*x)
  local thrust_x,thrust_y=rotate(output(part,"thrust")*body.throttle,0,body.angle)
  push(body,x,y,force_x+thrust_x,force_y+thrust_y-output(part,"lift")*min(heat,1))
  part.hurt=max(part.hurt-1)
 end
 if body.crewed then
  body.spin=body.spin*.7+(body.helm*lean-body.angle)*keel
 end
 body.spin=mid(-.25,body.spin,.25)
 body.dx,body.dy=mid(-5,body.dx,5),mid(-4,body.dy+gravity,4)
 body.x+=body.dx
 body.y+=body.dy
 body.angle=(body.angle+body.spin/6.283+.5)%1-.5
end
