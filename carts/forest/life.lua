-- trees, fire, and the sweep that keeps the whole island going.

-- a tree grows when it is warm and damp enough, and dies outside its limits.
oak={name="oak",grows_above=8,thirst=0.17,coldest=-5,hottest=40,speed=0.04}
pine={name="pine",grows_above=3,thirst=0.13,coldest=-11,hottest=21,speed=0.03}

local most_flames=160
-- the cpu allows this many cells a frame: the whole grid in about two seconds.
local cells_a_frame=256

-- trees ---------------------------------------------------------------

function plant(cell,kind)
 if growth[cell]==0 and ground[cell]>0.8 and water[cell]<0.5 and stream[cell]<1 then
  growth[cell],species[cell]=0.05,kind
 end
end

function grow_cell(cell,warmth)
 local size=growth[cell]
 -- ash fades into bare soil.
 if (size<0) growth[cell]=min(size+0.06)
 if (size<=0) return

 local kind,soil,luck=species[cell],damp[cell],rnd()
 local suffering=soil<kind.thirst or warmth<kind.coldest or warmth>kind.hottest
  or warmth>0 and water[cell]>1.5
 if luck<(suffering and 0.07 or 0.002) then
  growth[cell]=0
 elseif not suffering and warmth>kind.grows_above then
  growth[cell]=min(size+kind.speed*(0.5+soil),1)
  if size>0.5 and luck>0.86 then
   -- a seed falls nearby, and a little downwind.
   plant((cell+flr(rnd(3)-1+wind_x)+flr(rnd(3)-1+wind_y)*128)&16383,kind)
  end
 end
end

-- fire ----------------------------------------------------------------

-- from 0 to 1. trees burn better than grass, and nothing burns twice.
function flammability(cell)
 if (ground[cell]<0.8 or growth[cell]<0 or water[cell]>0.1 or stream[cell]>1) return 0
 return (1-damp[cell])^2*(growth[cell]>0 and 1 or 0.25)
end

function ignite(cell)
 if flammability(cell)>0 and #flames<most_flames then
  growth[cell]=-1
  add(flames,{cell=cell,life=24})
 end
end

function update_fire()
 local burning=flames
 for i=#burning,1,-1 do
  local flame=burning[i]
  flame.life-=water[flame.cell]>0.1 and 6 or 1
  if flame.life<=0 then
   paint(deli(burning,i).cell)
  elseif flame.life%3==0 then
   local dx,dy=flr(rnd(3))-1,flr(rnd(3))-1
   local cell,fanning=flame.cell+dx+dy*128,1+(dx*wind_x+dy*wind_y)*0.7
   if (rnd()<flammability(cell)*fanning) ignite(cell)
  end
 end
end

-- the sweep -----------------------------------------------------------

local cell=0

function update_world()
 update_sky()
 for i=1,cells_a_frame do
  -- an odd stride visits every cell once, scattered so that no edge shows.
  cell=(cell+6311)&16383
  if ground[cell]>0 then
   local warmth=warmth_at(cell)
   weather_cell(cell,warmth)
   grow_cell(cell,warmth)
   paint(cell,warmth)
  end
 end
 update_runnels()
 update_fire()
end
