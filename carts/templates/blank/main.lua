-- blank
-- by you

-- runs once, at the start.
function _init()
 player={x=60,y=60}
end

-- runs 30 times a second. change things here.
function _update()
 if btn(⬅️) then player.x-=2 end
 if btn(➡️) then player.x+=2 end
 if btn(⬆️) then player.y-=2 end
 if btn(⬇️) then player.y+=2 end
 if btnp(🅾️) then sfx(0) end
end

-- runs after each update. draw things here.
function _draw()
 cls(1)
 print("edit main.lua and save",20,8,7)
 spr(1,player.x,player.y)
end
