local function list(...) return {...} end

same(#list(nil,nil,3,nil,5),5)
same(#pack(nil,2),2)
same(select("#",unpack(list(1,nil,3))),3)
same(select("#",(list(1,2))),1)

-- more values than luajit's own unpack allows
poke(0x8000+19999,7)
same(select(-1,peek(0x8000,20000)),7)
poke(0,peek(0x8000,20000))
same(@19999,7)

-- an absent argument is not the same as nil
same(select("#",peek(0,nil)),0)
pset(0,0,9) pset(0,0,nil)
same(pget(0,0),0)
color(9) pset(unpack{0,0})
same(pget(0,0),9)
