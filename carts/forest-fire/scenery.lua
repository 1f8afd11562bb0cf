-- pictures that scenes share.

function big_sprite(number,x,y,flip)
 spr(number,x,y,2,2,flip)
end

-- sprites are drawn in pink and lavender, which stand for the coat. this is
-- sspr() in the coat of one piece.
function coated(number,...)
 pal(14,coats[number])
 pal(13,shadows[number])
 sspr(...)
 pal(14,14)
 pal(13,13)
end

function draw_in_coat(sprite,number,x,y,flip)
 coated(number,sprite%16*8,sprite\16*8,16,16,x,y,16,16,flip)
end

function draw_role(role,...)
 draw_in_coat(role*2-2,...)
end

-- 0 or 1, changing rate times a second.
function beat(rate)
 return flr(t()*rate)%2
end

function draw_flame(x,y,phase)
 big_sprite(sprites.flame+flr(t()*7+phase)%3*2,x,y)
end

function draw_panel(left,top,right,bottom,colour)
 rectfill(left+1,top,right-1,bottom,colour)
 rectfill(left,top+1,right,bottom-1,colour)
end

function print_paragraph(words,y,colour)
 for row in all(wrap(words,122)) do
  print_centred(row,y,colour)
  y+=7
 end
end

function draw_sky(colours)
 for i,colour in ipairs(split(colours)) do
  local y=i*18-18
  fillp(▒)
  rectfill(0,y-2,127,y,colour)
  fillp()
  rectfill(0,y,127,127,colour)
 end
end

function draw_land(mountains,meadow)
 for x=0,127 do
  line(x,44+abs((x+14)%58-29)*0.6+abs(x%22-11)*0.4,x,80,mountains)
  line(x,64+abs(x%6-3)*2+x\6*7%5,x,80,5)
 end
 rectfill(0,79,127,127,meadow)
end

-- a row of trees. those from x=burning on are alight.
function draw_trees(burning)
 for i=0,10 do
  local x,top=i*12-5,68+i*5%3
  if x<burning then
   big_sprite(sprites.pine+i*2%3*2,x,top)
  else
   draw_flame(x,top,i)
  end
 end
end

function draw_big_plane(x,y,number)
 coated(number,0,80,32,16,x,y)
end

function puff(square,colours)
 local x,y=centre(square)
 for i=1,10 do
  add_particle{
   x=x+rnd(8)-4,y=y+rnd(6)-3,dx=rnd(1)-0.5,dy=-rnd(0.9),
   radius=1+rnd(2.5),life=10+rnd(12),colours=split(colours)
  }
 end
end

-- a drop of water that arcs from one point to another in 8 frames.
function squirt(x,y,to_x,to_y)
 add_particle{
  x=x,y=y,dx=(to_x-x+rnd(6)-3)/8,dy=(to_y-y+rnd(4)-2)/8-1.8,gravity=0.4,
  radius=2.5,life=9,colours={rnd{12,12,7}}
 }
end

function raindrop(x,y,life)
 add_particle{x=x,y=y,dx=-0.3,dy=2.5,radius=1.4,life=life,colours={12}}
end
