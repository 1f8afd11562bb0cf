-- running out of time inside nested coroutines is invisible to them
local function busy()
 local total=0
 for i=1,300 do
  for j=1,1000 do total+=1 end
 end
 return total
end

local outer=cocreate(function(given)
 local _,inner_total=coresume(cocreate(busy))
 return yield(inner_total,given)
end)
local started=time()
local ok,total,given=coresume(outer,"in")
same(total,300*1000)
same(given,"in")
same(time()>started,true)
same(select(2,coresume(outer,"out")),"out")

-- flip waits for a frame, and does not yield to the cart
local flipper=cocreate(function() flip() return "done" end)
same(select(2,coresume(flipper)),"done")
