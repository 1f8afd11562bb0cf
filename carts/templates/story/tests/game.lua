local function read_on()
 while not (talk.menu or talk.done) do
  press("o")
 end
end

local function choose(option)
 read_on()
 step(10)
 for _=2,option do
  press("down")
 end
 press("o")
end

test("answering the riddle gets you across",function()
 choose(1)
 choose(2)
 read_on()
 expect(page,pages.across)
end)

test("every choice leads to a page",function()
 for name,from in pairs(pages) do
  for to in all(from.leads_to) do
   assert(pages[to],name.." leads to "..to..", which is missing")
  end
 end
end)
