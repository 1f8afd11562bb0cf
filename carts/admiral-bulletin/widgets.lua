-- postcards, portraits, counters and menus.

-- five bands from the top of the sky down, then the sun, and the skyline's
-- far, near and lit colours.
local skies={
 split("2,8,8,9,10,7,4,0,10"),   -- sunset
 split("12,12,12,6,15,10,13,1,7"), -- noon
 split("1,1,1,13,13,15,2,0,10"), -- night
 split("3,3,3,11,10,7,1,0,8")    -- uncanny
}

-- a travel poster of a place, from y down.
function draw_postcard(place,y,height)
 local _,skyline,sky=unpack(place)
 local colours,bottom=skies[sky],y+height
 clip(0,y,128,height)
 for band=1,5 do
  rectfill(0,y+(band-1)*height/5,127,bottom,colours[band])
 end
 circfill(100-skyline*23%76,bottom-25,9,colours[6])
 for cloud=1,3 do
  local x,top=(time()*cloud+cloud*57)%170-40,y+cloud*6-2
  line(x,top,x+24,top,colours[5])
  line(x+8,top+1,x+34,top+1)
 end
 pal({unpack(colours,7)})
 sspr(skyline%2*64,32+skyline\2*16,64,16,0,bottom-32,128,32)
 pal(0)
 clip()
end

function draw_portrait(character,x,y,size)
 local number=character-1
 sspr(number%8*16,number\8*16,16,16,x,y,16*size,16*size)
end

function draw_counter(x,y,radius,seat)
 circfill(x,y+1,radius,seat.shade)
 circfill(x,y,radius,seat.colour)
 if (radius>3) circ(x,y,radius-2,seat.shade)
end

-- an event on a slip of paper.
function draw_slip(words,y,paper)
 rectfill(2,y,125,y+14,paper or 15)
 for i,row in ipairs(wrap(words,116)) do
  print(row,6,y+i*6-4,1)
 end
end

function draw_heading(words,colour)
 rectfill(0,0,127,8,0)
 print_centred(words,2,colour or 9)
end

function draw_hint(words)
 rectfill(0,119,127,127,0)
 print_centred(words,121,6)
end

-- whether a button was just pressed, with a sound if so.
function pressed(button,sound)
 if btnp(button) then
  sfx(sound or button==❎ and sounds.back or sounds.choose,3)
  return true
 end
end

-- moves a cursor round 1..size with two buttons.
function steer(cursor,size,back,forward)
 if (pressed(back,sounds.move)) cursor-=1
 if (pressed(forward,sounds.move)) cursor+=1
 return (cursor-1)%size+1
end

-- `rows` of a list, scrolled to keep the cursor in the middle. each takes
-- exactly two lines of an 80x24 terminal.
local pitch=128/12

function draw_list(labels,cursor,y,rows,colour)
 local first=mid(1,cursor-rows\2,max(#labels-rows+1,1))
 for i=first,min(first+rows-1,#labels) do
  if (i==cursor) rectfill(2,y-2,121,y+6,colour)
  print(labels[i],6,y,i==cursor and 0 or 15)
  y+=pitch
 end
 if #labels>rows then
  local top,length=y-rows*pitch-2,rows*pitch-2
  local thumb=top+(length-8)*(cursor-1)/(#labels-1)
  rectfill(124,top,125,top+length,0)
  rectfill(124,thumb,125,thumb+8,13)
 end
end
