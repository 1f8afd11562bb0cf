-- the two grammars. a word is a list of symbols, and a rule lists the strings
-- that a symbol may turn into.

road_rules={f={"f-f","f+f"}}

-- a building is a ground floor (g), floors above (u, then f) and a roof (r).
local taller={u={"fu"}}
local details={g=split"a,b,c,d",f=split("1,2,3,4",",",false),u={""},r=split"x,y,z"}

-- a floor is 3x3 blocks, back row first: # wall, o window, d door.
floor_patterns={
 a="#o# o#o #d#",b="ooo o#o odo",c="### ##d o#o",d="o#o ##o dod",
 ["1"]="#o# o#o #o#",["2"]="ooo o#o ooo",["3"]="o#o ### o#o",["4"]="##o ##o oo#",
}

-- long jobs are coroutines that call this as they go, so that each frame
-- does only a little of the work.
local work=0
function pace()
 work+=1
 if (work%300==0) yield()
end

-- runs such a job to its end at once, and returns what it returns.
function finish(job,...)
 local routine,result=cocreate(job)
 while costatus(routine)~="dead" do
  _,result=assert(coresume(routine,...))
 end
 return result
end

-- replaces every symbol that has a rule, all at the same time.
function rewrite(word,rules)
 local result={}
 for symbol in all(word) do
  local becomes=rules[symbol] and rnd(rules[symbol]) or symbol
  for i=1,#becomes do add(result,becomes[i]) end
  pace()
 end
 return result
end

function spell_building(floors)
 local word=split"g,u,r"
 for i=2,floors do word=rewrite(word,taller) end
 return rewrite(word,details)
end

-- the start of a word, as a string.
function spelling(word,most)
 local text=""
 for i=1,min(#word,most) do text..=word[i] end
 return text
end

-- follows a road word: f is 2 units forward, + and - are quarter turns.
-- returns the points passed, with the box around them.
function walk(word)
 local x,y,dx,dy=0,0,2,0
 local path={{0,0},left=0,top=0,right=0,bottom=0}
 for symbol in all(word) do
  if symbol=="f" then
   x+=dx
   y+=dy
   add(path,{x,y})
   path.left,path.right=min(path.left,x),max(path.right,x)
   path.top,path.bottom=min(path.top,y),max(path.bottom,y)
  elseif symbol=="+" then
   dx,dy=-dy,dx
  else
   dx,dy=dy,-dx
  end
  pace()
 end
 return path
end
