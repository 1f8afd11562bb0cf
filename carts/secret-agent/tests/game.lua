#include ../../lib/tests/word_games.lua
#include ../../lib/tests/two_pickers.lua

test("every word has an obstacle, whose caption fits",function()
 for each in all(levels) do
  for word in all(each.words) do
   assert(text_width(uses[word][1].problem)<=124,word)
  end
 end
end)

test("the boat carries the agents over the river",function()
 local left,right=first_pickers()
 local crossing=obstacles[1]
 expect({round.word,crossing.kind},{"boat",river})
 step(200)
 assert(agents.x<crossing.x and not object)
 choose(left,"b","")
 choose(right,"oat","")
 run_until(function() return agents.riding and agents.x>crossing.x+40 end,"the ride")
 assert(abs(object.x-agents.x)<24)
 run_until(function() return round.number==2 end,"the next obstacle")
 assert(agents.x>crossing.x+104)
end)
