local function word_of(text)
 return split(text,"",false)
end

local function town_from(text)
 finish(lay_roads,finish(walk,word_of(text)))
 finish(find_regions)
end

test("every f becomes f-f or f+f, and nothing else changes",function()
 local seen={}
 for i=1,50 do seen[spelling(finish(rewrite,word_of"f+f",road_rules),99)]=true end
 expect(seen,{["f-f+f-f"]=true,["f-f+f+f"]=true,["f+f+f-f"]=true,["f+f+f+f"]=true})
end)

test("f is 2 units forward, and + and - are quarter turns",function()
 local path=finish(walk,word_of"f+f-f")
 expect({unpack(path)},{{0,0},{2,0},{2,2},{4,2}})
end)

test("roads start from one f, and double ten times",function()
 local words=finish(grow_roads)
 expect(words[1],{"f"})
 expect(count(words[#words],"f"),1024)
end)

test("only what the roads enclose is a region",function()
 town_from"f+f+f"
 expect(#town.regions,0)
 town_from"f+f+f+f"
 expect({#town.regions,#town.regions[1]},{1,1})
 town_from"f+f-f+f+f-f+f+f-f+f+f-f"
 expect({#town.regions,#town.regions[1]},{1,5},"a cross")
end)

test("a town has grass, sand, water and buildings, one kind to a region",function()
 local kinds={}
 for region in all(town.regions) do
  kinds[region.kind]=true
  for lot in all(region) do
   expect(town.kinds[lot],region.kind)
   expect(town.buildings[lot]~=nil,region.kind=="buildings")
  end
 end
 expect(kinds,{grass=true,sand=true,water=true,buildings=true})
end)

test("heights come from the noise",function()
 local function floors(level)
  local region={100}
  while (region.kind~="buildings") finish(fill_region,region,function() return level end)
  return #town.buildings[100].word-1
 end
 expect({floors(0),floors(0.7),floors(0.99)},{1,4,8})
end)

test("a building is a ground floor, floors above and a roof",function()
 local grounds,uppers={},{}
 for i=1,60 do
  local word=finish(spell_building,4)
  expect(#word,5)
  expect(count(split"x,y,z",word[5]),1)
  grounds[word[1]]=true
  for floor=2,4 do uppers[word[floor]]=true end
 end
 expect(grounds,{a=true,b=true,c=true,d=true})
 expect(uppers,{["1"]=true,["2"]=true,["3"]=true,["4"]=true})
 for symbol,pattern in pairs(floor_patterns) do
  local blocks=word_of(pattern)
  expect(count(blocks,"#")+count(blocks,"o")+count(blocks,"d"),9)
  expect(count(blocks,"d")>0,grounds[symbol]==true,"doors are on the ground")
 end
end)

test("noise is smooth, stays between 0 and 1, and tiles",function()
 local noise=make_noise()
 for i=1,500 do
  local x,y=rnd(64)-32,rnd(64)-32
  local value=layer_noise(noise,x,y,3)
  assert(value>=0 and value<1)
  assert(abs(noise(x,y)-noise(x+0.02,y+0.02))<0.07)
  expect(noise(x+32,y-32),noise(x,y))
 end
end)

test("a parcel counts only on the right roof",function()
 set_scene(flying)
 local x,y=roof_of(post.address)
 for delivered,offset in ipairs{60,0} do
  ship.x,ship.y=x+offset,y-8
  press("o")
  step(15)
  expect(post.delivered,delivered-1)
 end
end)

test("the recorded round delivers all the post by nightfall",function()
 replay("post.input")
 expect(scene==flying,true)
 expect({post.delivered,time_of_day,post.address},{6,3})
end)

test("after 100,000 ticks of random buttons, the player can still fly",function()
 for seed=1,4 do mash(25000,seed) end
 if (scene==atlas) press("x")
 step(900)
 expect(scene==flying,true)
end)
