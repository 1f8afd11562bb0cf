local function v(x) return x end

same(v"0.1"+0,0.1)
same(v"0.1"*v(1000),0.1*1000)
same(-v"0.1",-0.1)
same(v"0x8000"/2,-16384)
same(v"0b1.1"%1,0.5)
same((0.1 .."")+0,0.1)
same(flr"-0.5",-1)
same(mid("1",v"5",v{}),1)

local last
for i=v"0.1",v"1.1" do last=i end
same(last,1.1)

-- zero has no sign
same(""..-v(0),"0")
same(""..ceil(v(-0.5)),"0")
same(1/-v(0),0x7fff.ffff)
