local function keys(map)
 local text=""
 for key in pairs(map) do text..=tostr(key).." " end
 return text
end

local function keys_by_next(map)
 local text,key="",next(map)
 while key~=nil do
  text..=tostr(key).." "
  key=next(map,key)
 end
 return text
end

local mixed={"a","b",zebra=1,ant=1,[true]=1,[false]=1,[9]=1,[0]=1,[-1]=1,[2.5]=1}
same(keys(mixed),"1 2 2.5 9 -1 0 ant zebra false true ")
same(keys_by_next(mixed),keys(mixed))

local many,expected={},""
for code=122,97,-1 do many[chr(code)]=1 end
for code=97,122 do expected..=chr(code).." " end
same(keys(many),expected)

-- entries may be removed on the way, the current one too
local visits=0
for key in pairs(many) do
 many[key],many.z=nil
 visits+=1
end
same(visits,25)
same(next(many),nil)

local shrinking={1,2,x=1,y=2}
local key=next(shrinking)
for expected_key in all{1,2,"x","y"} do
 same(key,expected_key)
 shrinking[key]=nil
 -- another walk of the same table does not disturb this one
 keys_by_next(shrinking)
 key=next(shrinking,key)
end
same(key,nil)

for _,value in pairs(setmetatable({},{__pairs=function() return ipairs{7} end})) do visits=value end
same(visits,7)

-- tables that share some names do not share their lists of keys
for i=1,100 do
 same(keys{x=1,y=2},"x y ")
 same(keys{x=1},"x ")
 same(keys{x=1,z=2},"x z ")
 same(keys{x=1,y=2,z=3},"x y z ")
 same(keys{7,x=1,y=2},"1 x y ")
end

-- tables and functions come in the order in which they first became keys
local function made_first() end
local set={[{1}]=1}
for n=2,40 do set[{n}]=n end
rawset(set,{41},41)
set[made_first]=42
local count=0
for _,n in pairs(set) do
 count+=1
 same(n,count)
end
same(count,42)
