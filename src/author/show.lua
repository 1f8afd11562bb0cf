-- A value as short text, with tables opened two deep.
local function show(value,depth)
 if type(value)=="string" then return '"'..value..'"' end
 if type(value)~="table" then return value==nil and "nil" or tostr(value) end
 if depth>1 then return "{...}" end
 local text,index="",0
 for key,item in pairs(value) do
  if #text>60 then return "{"..sub(text,2)..",...}" end
  index+=1
  text..=","..(key==index and "" or tostr(key).."=")..show(item,depth+1)
 end
 return "{"..sub(text,2).."}"
end
