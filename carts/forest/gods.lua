-- powers over the land, and the gods who wander about using them.
-- the player borrows the same powers.

-- a power changes one cell. strength is 1 in the middle and 0 at the rim.
powers={}

function powers.rain(cell,strength)
 pour(cell,strength*0.9)
 if (strength>0.6 and warmth_at(cell)>0) start_runnel(cell)
end

function powers.seed(cell)
 if (rnd()<0.4) plant(cell,ground[cell]>10 and pine or oak)
end

function powers.lightning(cell,strength)
 local boiled=damp[cell]*strength/2
 damp[cell]-=boiled
 evaporated+=boiled
 if (strength>0.6) ignite(cell)
end

function powers.loosen(cell,strength)
 porosity[cell]=min(porosity[cell]+strength*0.2,1)
end

function powers.raise(cell,strength)
 ground[cell]=min(ground[cell]+strength*0.7,30)
 porosity[cell]*=1-strength/4
end

function powers.dig(cell,strength)
 ground[cell]=max(ground[cell]-strength*0.9,min(ground[cell],0.2))
end

-- uses a power on the land in a circle.
function use_power(name,x,y,radius)
 for dy=-radius,radius do
  for dx=-radius,radius do
   local cell,strength=(y\1+dy)*128+x\1+dx,1-(dx*dx+dy*dy)/(radius*radius+1)
   if strength>0 and (ground[cell] or 0)>0 then
    powers[name](cell,strength)
    paint(cell)
   end
  end
 end
end

function new_gods()
 gods={
  {name="drizzle",power="rain",every=24,does="waters the land"},
  {name="fawn",power="seed",every=50,does="sows trees"},
  {name="rumble",power="lightning",every=530,does="throws lightning"},
  {name="mole",power="loosen",every=40,does="loosens the soil"},
  {name="old shell",power="raise",every=90,does="treads up hills"},
 }
 for i,god in ipairs(gods) do
  god.x,god.y,god.angle,god.wait=64+cos(i/5)*30,64+sin(i/5)*30,rnd(),god.every+i
 end
end

-- returns the god who has just used their power, if one has.
function update_gods()
 local acted
 for god in all(gods) do
  god.angle+=rnd(0.03)-0.015
  -- at the shore, a god turns for home.
  if (ground[god.y\1*128+god.x\1]<1) god.angle=atan2(64-god.x,64-god.y)
  god.x+=cos(god.angle)/9
  god.y+=sin(god.angle)/9
  god.wait-=1
  -- one a frame, to spare the cpu.
  if god.wait<=0 and not acted then
   god.wait,acted=god.every,god
   use_power(god.power,god.x,god.y,2)
  end
 end
 return acted
end
