local function joined(list)
 local text=""
 for item in all(list) do text..=tostr(item).."," end
 return text
end

same(joined{1,false,3},"1,false,3,")
same(joined"ab","a,b,")
same(joined(),"")
local holey={1,2,3,4}
holey[1],holey[3]=nil
same(joined(holey),"2,4,")

-- a return leaves only the function that foreach was given
local seen={}
foreach({1,2,3},function(n,missing)
 for i=1,2 do
  if (n==2) return add(seen,missing or "skip")
 end
 add(seen,n)
end)
same(joined(seen),"1,skip,3,")

-- each turn has its own variable, and assigning it does not steer the loop
local getters={}
for n in all{1,2} do
 n*=10
 add(getters,function() return n end)
end
same(getters[1]()+getters[2](),30)

local iterator=all{5}
same(iterator(),5)
same(iterator(),nil)
same(iterator(),nil)

-- a step of 0 counts downward, even when the loop is hot
local function turns(start,limit,step)
 local n=0
 for i=start,limit,step do
  n+=1
  if (n==200) break
 end
 return n
end
for i=1,100 do
 same(turns(1,5,0),0)
 same(turns(5,1,0),200)
 same(turns(1,5,-(i-i)),0)
 same(turns(0,1,0.25),5)
 same(turns(0,0,"0"),200)
 same(turns(1,5,"0"),0)
end

-- and its counter stays exactly where it began
for start in all{0,0x.0001,-3,0x7fff.ffff} do
 local n,step=0,0
 for i=start,start,step do
  same(i==start,true)
  n+=1
  if (n==300) break
 end
 same(n,300)
end

-- a walk goes on from its own key, whatever the body does to the loop's variables
local function walked(list)
 local by_index,by_key,keepers="","",{}
 for i,v in ipairs(list) do
  add(keepers,function() return v end)
  if (v==2) goto continue
  if (v==4) break
  by_index..=i
  i=nil
  ::continue::
 end
 for k in pairs(list) do
  by_key..=k
  k=nil
 end
 return by_index..","..by_key..","..#keepers..","..tostr(keepers[1] and keepers[1]())
end
for i=1,100 do
 same(walked{},",,0,[nil]")
 same(walked{false},"1,1,1,false")
 same(walked{1,2,3,4,5},"13,12345,4,1")
end
