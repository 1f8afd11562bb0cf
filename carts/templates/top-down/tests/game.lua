test("the door stays shut without the key",function()
 hold("up")
 step(60)
 expect(mget(6,7),tiles.door)
 expect(won,false)
end)

test("the key opens the way to the chest",function()
 has_key=true
 hold("up")
 step(60)
 expect(won,true)
end)

test("a slime takes one heart at a time",function()
 player.x,player.y=slimes[1].x,slimes[1].y
 step(5)
 expect(hearts,2)
end)
