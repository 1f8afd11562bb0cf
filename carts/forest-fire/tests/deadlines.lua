#include ../../../tools/forest-fire/simulate.lua

test("every crew has a deadline of at most 15 rounds at each difficulty",function()
 for pieces=4,6 do
  for hotshots=0,pieces do
   for jumpers=0,pieces-hotshots do
    for difficulty=easy,hard do
     local deadline,showers=house_rules(crew_of(hotshots,jumpers,pieces-hotshots-jumpers),difficulty)
     assert(deadline>=2 and deadline<=15 and showers<pieces)
    end
   end
  end
 end
end)

-- a spot check, on seeds that the tuning did not use.
test("the hint wins about 85% on easy and 35% on hard",function()
 for crew in all{crew_of(4,0,0),crew_of(0,4,0),crew_of(2,1,1)} do
  for difficulty,target in pairs{[easy]=85,[hard]=35} do
   local wins=0
   for seed=2001,2100 do
    if (simulate(seed,crew,difficulty,house_rules(crew,difficulty)).result=="won") wins+=1
   end
   assert(abs(wins-target)<=15,"won "..wins.." of 100, not about "..target)
  end
 end
end)
