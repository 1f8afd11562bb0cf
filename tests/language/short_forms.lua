-- a short form ends with its line, or at an end that closes something outside it
local sum=0
for i=1,3 do if (i==2) sum+=10 end sum+=1
same(sum,11)

local function first(a,b) if (a) return "a" else return b end
same(first(true,1),"a")
same(first(false,1),1)

-- an else on the next line belongs to the long if
local taken="none"
if sum>0 then
 if (sum>99) taken="inner"
else
 taken="outer"
end
same(taken,"none")

-- a line that ends inside a long comment does not count
if (sum==0)--[[
]]taken="commented"
same(taken,"none")

-- a bracket on the next line starts a new statement
local box={}
if (sum>0) taken=sum
(box).x=1
same(box.x,1)

-- a call's arguments may run on
if (sum==0) same(1,
 2) taken="ran on"
same(taken,11)

-- ? can be a value
local right=?"ab",0,-20
same(right,8)
