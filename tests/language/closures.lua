-- a closure over top-level locals sees their later values
local score=0
local function make_scorer()
 local bonus=5
 local function add_bonus() score+=bonus end
 return function() return function() return score end end,add_bonus
end
local make_reader,add_bonus=make_scorer()
score=10
add_bonus()
same(make_reader()(),15)

-- one over a call's own locals is new each time
local function counter()
 local n=0
 return function() n+=1 return n end
end
local first,second=counter(),counter()
first()
same(first()..second(),"21")

-- and so is one over a top-level local that is declared again
local readers={}
::again::
local round=#readers+1
if round<3 then
 add(readers,function() return function() return round end end)
 goto again
end
same(readers[1]()()..readers[2]()(),"12")

local function factorial(n)
 local function below() return n<2 and 1 or factorial(n-1) end
 local function one() return factorial and 1 end
 return n*below()*one()
end
same(factorial(5),120)
