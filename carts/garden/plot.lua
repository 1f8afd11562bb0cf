-- the beds: soil, weather and plants, and what each gesture does to them.
--
-- a grown plant's crown goes bud, flower, green, ripe, and round again.
-- only a bee can take it from flower to green.

ground=102

function bed_x(number)
 return number*20-6
end

function new_plot()
 beds={}
 for number=1,bed_count do
  add(beds,{number=number,x=bed_x(number),water=.2,cloud=0,raining=0})
 end
end

function new_plant(kind)
 return {kind=kind or 1+rnd(3)\1,size=0,height=0,leaves=1,crops=0,age=0}
end

-- where the flower or fruit is.
function crown_y(bed)
 return ground-(bed.plant and bed.plant.height or 0)
end

function crown_of(bed)
 return bed.plant and bed.plant.crown
end

function set_crown(plant,crown)
 plant.crown,plant.age=crown,0
end

function burst(x,y,colours,lift)
 for i=1,8 do
  add_particle{x=x,y=y,dx=rnd(2)-1,dy=-rnd(lift or 2),gravity=.15,
   life=14+rnd(8)\1,radius=rnd(2),colours=colours}
 end
end

local function wither(bed)
 burst(bed.x,crown_y(bed),{9,4})
 sfx(sounds.wither,3)
 bed.plant=nil
end

-- the fruit is gone, to a bird or the basket. an old plant goes with it.
function take_fruit(bed)
 local plant=bed.plant
 burst(bed.x,crown_y(bed),{7,fruit_colours[plant.kind]})
 set_crown(plant,nil)
 plant.crops+=1
 if (plant.crops>=crops_per_plant) wither(bed)
end

-- each gesture returns nothing if it worked, or why it did not.
gestures={}

function gestures.sow(bed)
 if (bed.plant) return "something lives here already"
 bed.plant=new_plant()
 burst(bed.x,ground-10,{15,9},1)
end

function gestures.cloud(bed)
 if (bed.cloud>=2) return "that cloud is full"
 bed.cloud+=1
 burst(bed.x,22,{7},1)
end

function gestures.rain(bed)
 if (bed.cloud==0) return "no cloud, no rain"
 bed.raining+=bed.cloud*30
 bed.cloud=0
end

function gestures.grow(bed)
 local plant=bed.plant
 if (not plant) return "nothing is sown here"
 if (plant.size==full_size and plant.leaves>=1) return "this one is fully grown"
 if (bed.water<thirst) return "too dry to grow"
 if (bed.cloud>0) return "it needs sun to grow"
 bed.water-=thirst
 if plant.leaves<1 then
  plant.leaves=min(plant.leaves+.5,1)
 else
  plant.size+=1
 end
 burst(bed.x,crown_y(bed),{7,10,11},3)
end

function gestures.pick(bed)
 if (crown_of(bed)~="ripe") return "no ripe fruit here"
 take_fruit(bed)
 season.basket+=1
end

-- rain falls on its own bed, and a third as much on each neighbour.
local function update_weather(bed)
 if bed.raining>0 then
  bed.raining-=1
  for offset=-1,1 do
   local wetted=beds[bed.number+offset]
   if (wetted) wetted.water+=shower_water/(offset==0 and 30 or 90)
  end
  -- more than the soil can hold is a flood.
  if (bed.water>1) wash_out(bed)
 else
  bed.water-=bed.cloud>0 and drying/3 or drying
 end
 bed.water=mid(0,bed.water,1)
end

local function update_crown(plant)
 local crown,age=plant.crown,plant.age
 plant.age+=1
 if plant.leaves<.5 or plant.size<full_size then
  set_crown(plant,nil)
 elseif not crown then
  if (age>=bud_frames) set_crown(plant,"bud")
 elseif crown=="bud" then
  if (age>=bud_frames) set_crown(plant,"flower")
 elseif crown=="green" then
  if (age>=ripen_frames) set_crown(plant,"ripe")
 elseif age>=bloom_frames then
  set_crown(plant,nil)
 end
end

function update_plot()
 for bed in all(beds) do
  update_weather(bed)
  local plant=bed.plant
  if plant then
   plant.height+=(plant.size*(13+plant.kind)-plant.height)/6
   update_crown(plant)
   -- a seed can wait for rain. a plant drops its leaves, and then dies.
   if bed.water==0 and plant.size>0 then
    plant.leaves-=.002
    if (plant.leaves<-.5) wither(bed)
   end
  end
 end
end
