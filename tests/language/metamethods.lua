local meta={}
for event in all(split"add,sub,mul,div,idiv,mod,pow,unm,concat,len,and,or,xor,not,shl,peek") do
 meta["__"..event]=function(a,b) return {event,a,b} end
end
local v=setmetatable({},meta)

for i=1,100 do
 local results={v+1,v-1,v*1,v/1,v\1,v%1,v^1,-v,v..1,#v,v&1,v|1,v^^1,~v,v<<1,@v}
 local events=""
 for result in all(results) do events..=result[1].." " end
 same(events,"add sub mul div idiv mod pow unm concat len and or xor not shl peek ")
 -- numbers reach a metamethod as they are, and plain numbers still wrap
 same((0.1 ..v)[2],0.1)
 same((32767+i-v)[2],-32769+i)
 same(i*1000,i*500+i*500)
end

-- a metamethod can wait for a frame
local slow=setmetatable({},{__index=function(_,key) flip() return key end})
same(slow.later,"later")
