test("a jump goes up and comes down",function()
 press("o")
 step(10)
 assert(player.y<start.y-16,"the jump is too low")
 step(60)
 expect(flr(player.y),start.y)
end)

test("a fall leads back to the start",function()
 player.x=12*8+4
 step(60)
 expect(player.x,start.x)
end)

test("running and jumping reaches the flag",function()
 hold("right")
 for _=1,2000 do
  local x,y=player.x,player.y
  local gap=not solid_at(x+6,y+9)
  local spikes=mget((x+14)/8,(y+4)/8)==tiles.spikes
  local grounded=player.air_frames==0
  if grounded and (gap or spikes or blocked(x+3,y)) then press("o") else step() end
  if won then break end
 end
 expect(won,true)
end)
