-- endings: remembers which of up to 15 endings a player has seen.
-- it keeps them in slots 49 to 63 of the cart's data, so call cartdata first.

function remember_ending(number)
 dset(48+number,1)
end

function endings_seen()
 local seen=0
 for slot=49,63 do
  if (dget(slot)>0) seen+=1
 end
 return seen
end
