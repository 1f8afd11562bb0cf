test("the player moves right",function()
 local start=player.x
 hold("right")
 step(5)
 expect(player.x,start+10)
end)
