-- voyage: the journey so far, which is saved at each harbour.
-- slots 0-3 hold the fields below, 4 the most hoops of any voyage, 5 the
-- number of parts, and from 8 on each part has the five numbers of its plan.

local fields=split"sky,hoops,stolen,seconds"

plain_ship={{cabin},{balloon,1,above},{engine,1,aft},{wing,1,fore}}

function new_voyage()
 voyage={
  sky=1,hoops=0,stolen=0,seconds=0,
  plan={{cabin},{balloon,1,above,.9},{engine,1,aft,.45},{wing,1,fore,.8}}
 }
end

function save_voyage()
 for i,field in ipairs(fields) do dset(i-1,voyage[field]) end
 dset(5,#voyage.plan)
 for i,entry in ipairs(voyage.plan) do
  for j=1,5 do dset(2+i*5+j,entry[j]) end
 end
end

function load_voyage()
 new_voyage()
 if (dget(0)<2 or dget(0)>#skies) return
 for i,field in ipairs(fields) do voyage[field]=dget(i-1) end
 voyage.plan={}
 for i=1,dget(5) do
  local entry=add(voyage.plan,{})
  for j=1,5 do entry[j]=dget(2+i*5+j) end
 end
end

-- the harbour patches every part, and lends what a ship cannot fly without.
function make_harbour()
 for kind in all{balloon,engine} do
  if health_of(kind)==0 then
   local plans,best=ways_to_fit{kind=kind,health=.7,paint=1}
   ship=new_body(plans[best] or plain_ship,ship.x,ship.y)
  end
 end
 for part in all(ship.parts) do part.health=max(part.health,.7) end
 voyage.plan=plan_of(ship)
 voyage.sky+=1
 voyage.hoops+=run.hoops
 voyage.stolen+=run.stolen
 voyage.seconds+=run.frames\30
 if (voyage.sky>#skies) dset(4,max(dget(4),voyage.hoops))
 save_voyage()
end
