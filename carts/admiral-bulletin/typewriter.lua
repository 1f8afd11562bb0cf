-- typing a place's name, on a keyboard or with the six buttons.

typewriter={}

local columns=11
local rub_out,finish=#alphabet+1,#alphabet+2

local function close(name)
 poke(0x5f2d,0)
 if (name=="") set_scene(packing) else pack_place(typed_place(name))
end

local function strike(letter)
 local name=typewriter.name
 sfx(sounds.key,3)
 if letter=="\r" then
  while (name[-1]==" ") name=sub(name,1,-2)
  close(name)
 elseif letter=="\b" then
  typewriter.name=sub(name,1,-2)
 elseif letter_number(letter) and #name<name_length and name..letter~=" " then
  typewriter.name..=letter
 end
end

function typewriter.enter()
 typewriter.name,typewriter.key,typewriter.on_grid,typewriter.quiet="",2,false,0
 -- turn on the keyboard, and drop the key that brought us here.
 poke(0x5f2d,1)
 while (stat(30)) stat(31)
end

-- z and x are both letters and buttons. they are letters until an arrow is
-- pressed, and buttons from then until some other key is typed.
function typewriter.update()
 local key,button=typewriter.key,btnp(🅾️) or btnp(❎)
 typewriter.quiet=max(typewriter.quiet-1)
 while stat(30) and scene==typewriter do
  local letter=stat(31)
  if not (typewriter.on_grid and button) then
   -- enter and p would open the pause menu.
   poke(0x5f30,1)
   typewriter.on_grid,typewriter.quiet=false,20
   strike(letter)
  end
 end
 if (scene~=typewriter) return
 if btnp()&15>0 then
  typewriter.on_grid,typewriter.quiet=true,0
  key=steer(key,finish,⬅️,➡️)
  if (pressed(⬆️,sounds.move)) key=max(key-columns,1)
  if (pressed(⬇️,sounds.move)) key=min(key+columns,finish)
  typewriter.key=key
 elseif button and typewriter.quiet==0 then
  if btnp(❎) and typewriter.name=="" then
   close("")
  else
   strike((btnp(❎) or key==rub_out) and "\b" or key==finish and "\r" or alphabet[key])
  end
 end
end

function typewriter.draw()
 cls(1)
 draw_heading("name a place")
 rectfill(14,16,113,50,15)
 print("dateline:",22,22,4)
 print(typewriter.name..(blink(.6) and "_" or ""),22,34,0)
 rectfill(2,46,125,53,0)
 line(8,48,119,48,5)
 rectfill(0,54,127,118,5)
 for key=1,finish do
  local x,y=(key-1)%columns*11+8,(key-1)\columns*14+65
  local label,paint=key==1 and "_" or alphabet[key] or "<",key==typewriter.key and 9 or 0
  if key==finish then
   rectfill(3,y-5,123,y+6,paint)
   label,x="done",63
  end
  circfill(x,y,5,paint)
  print_centred(label,y-2,paint==0 and 7 or 0,x+1)
 end
 draw_hint("type and enter, or ⬅️➡️ and 🅾️")
end
