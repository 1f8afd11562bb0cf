-- a shape is a list of outlines, and an outline is a list x,y,x,y...
-- one outline inside another is a hole in it, such as an eye.

-- reads outlines from text, with a space between one and the next.
function polygon(text)
 local shape={}
 for outline in all(split(text," ")) do
  add(shape,split(outline))
 end
 return shape
end

function box(x,y,w,h)
 return {{x,y,x+w,y,x+w,y+h,x,y+h}}
end

-- a ring of corners about 0,0 that takes each of the radii in turn.
function wheel(corners,...)
 local outline,radii={},{...}
 for i=0,corners-1 do
  local radius=radii[i%#radii+1]
  add(outline,cos(i/corners)*radius)
  add(outline,sin(i/corners)*radius)
 end
 return {outline}
end

function disc(radius)
 return wheel(20,radius)
end

function cog(radius)
 return wheel(32,radius,radius,radius*.72,radius*.72)
end

-- these stand on 0,0. an automaton has flat sides or a flat back, because
-- a way in opens only where its edge lies exactly along the black's.
elephant=polygon"0,0,0,-15,-4,-13,-5,-16,1,-21,6,-26,20,-27,24,-25,26,-31,33,-33,39,-31,42,-25,46,-24,48,-28,47,-35,51,-36,53,-27,49,-19,41,-18,36,-15,30,-14,30,0 35,-28,38,-28,38,-25,35,-25 29,-28,24,-21,27,-16,31,-18,27,-21"
whale=polygon"14,-16,38,-16,42,-13,42,-4,38,0,27,0,19,7,22,0,14,0,8,-3,3,-6,-4,-1,-2,-8,-4,-15,3,-11,8,-11 36,-11,39,-11,39,-8,36,-8"
owl=polygon"0,0,0,-16,-2,-24,0,-30,-2,-38,7,-33,17,-33,26,-38,24,-30,26,-24,24,-16,24,0 2,-26,6,-31,11,-26,6,-21 13,-26,18,-31,22,-26,18,-21 5,-27,8,-27,8,-24,5,-24 16,-27,19,-27,19,-24,16,-24 9,-21,15,-21,12,-15"
pine=polygon"-2,0,-2,-14,-11,-14,-4,-24,-8,-24,-2,-33,-5,-33,0,-44,5,-33,2,-33,8,-24,4,-24,11,-14,2,-14,2,0"
cloud=polygon"0,0,1,-4,6,-6,9,-11,16,-13,22,-10,24,-7,30,-7,35,-4,36,0"
sails=polygon"0,0,-2,-22,7,-22,5,-7,0,0,22,-2,22,7,7,5,0,0,2,22,-7,22,-5,7,0,0,-22,2,-22,-7,-7,-5"
arch=polygon"0,0,0,-17,4,-23,12,-26,20,-23,24,-17,24,0"
tooth=polygon"0,-44,18,-44,18,0,15,-5,12,0,9,-5,6,0,3,-5,0,0"
moon=polygon"2,-12,-5,-11,-10,-6,-12,0,-10,7,-4,11,3,12,9,8,12,3,6,5,0,4,-3,-1,-2,-7"
star=wheel(8,5,1.8)
