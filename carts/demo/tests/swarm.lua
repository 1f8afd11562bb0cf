local function spread()
 local total=0
 for fly in all(flies) do
  total+=abs(fly.x-lantern.x)+abs(fly.y-lantern.y)
 end
 return total/#flies
end

test("the lantern stays above the lake",function()
 hold"left down"
 step(60)
 expect(lantern,{x=4,y=shore-4})
end)

test("o gathers the swarm, and x scatters it",function()
 hold"o"
 step(150)
 local gathered=spread()
 assert(gathered<12)
 hold()
 press"x"
 step(12)
 assert(spread()>gathered*2)
end)
