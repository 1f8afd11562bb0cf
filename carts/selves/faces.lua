-- four faces. hair and skin are 40x40 sprites; everything that moves is
-- drawn on top of them.

faces={
 was={name="jo at 22",label="i was",sheet={0,0},x=1,y=81,colour=14,wall=2,
  skin=15,brows=2,lips=8,voice=0},
 am={name="jo at 41",label="i am",sheet={40,0},x=44,y=81,colour=12,wall=13,
  skin=15,brows=4,lips=2,voice=1,glasses=true},
 will={name="jo at 78",label="i will be",sheet={80,0},x=87,y=81,colour=10,wall=3,
  skin=15,brows=6,lips=2,voice=2},
 sam={name="sam",sheet={0,40},x=44,y=10,colour=9,
  skin=4,brows=0,lips=0,voice=3}
}
selves={faces.was,faces.am,faces.will}

-- tilt lowers the inner ends of the brows, and smile the middle of the mouth.
moods={
 calm={tilt=0,lift=0,smile=0},
 glad={tilt=0,lift=1,smile=2},
 sad={tilt=-2,lift=0,smile=-1},
 cross={tilt=2,lift=0,smile=-1},
 shock={tilt=-1,lift=2,smile=0,gape=true}
}

local dimmed=split("5,5,5,2,5,13,6,2,2,4,1,1,1,2,13")

function reset_faces()
 for _,face in pairs(faces) do
  face.mood,face.talking=moods.calm,false
 end
end

local function draw_eye(face,x,y,side,gaze)
 local mood=face.mood
 -- everyone blinks to their own rhythm.
 if (time()+face.voice*.9)%(3+face.voice*.4)<.14 then
  line(x-2,y+1,x+2,y+1,2)
 else
  rectfill(x-2,y-1-tonum(mood.gape==true),x+2,y+1,7)
  rectfill(x-1+gaze,y-1,x+1+gaze,y+1,5)
  pset(x+gaze-1,y-1,13)
 end
 local brow=y-4-mood.lift-tonum(face.glasses==true)
 line(x+2*side,brow-mood.tilt\2,x-2*side,brow+mood.tilt-mood.tilt\2,face.brows)
 if (face.glasses) rect(x-3,y-3,x+3,y+3,1)
end

local function draw_mouth(face,x,y)
 local smile=face.mood.smile
 if face.talking and blink(.22) then
  ovalfill(x-3,y-1,x+2,y+3,face.lips==0 and 0 or 2)
  line(x-2,y,x+1,y,7)
  line(x-1,y+2,x,y+2,8)
 elseif face.mood.gape then
  ovalfill(x-2,y-1,x+1,y+2,face.lips)
 else
  line(x-4,y,x-2,y+smile,face.lips)
  line(x+1,y+smile)
  line(x+3,y)
  if (smile>1) rectfill(x-2,y,x+1,y+1,7)
 end
end

-- the eyes turn toward `watched`, another face.
function draw_face(face,x,y,watched,dim)
 if (dim) pal(dimmed)
 if (face.wall) rectfill(x,y,x+39,y+39,face.wall)
 local nod=tonum(face.talking and blink(.6) or sin(time()/4+face.voice/4)>.6)
 local sheet_x,sheet_y=unpack(face.sheet)
 sspr(sheet_x,sheet_y,40,40-nod,x,y+nod)
 y+=nod
 local gaze=watched and mid(-1,watched.x-face.x,1) or 0
 draw_eye(face,x+14,y+19,-1,gaze)
 draw_eye(face,x+25,y+19,1,gaze)
 if (face.glasses) line(x+18,y+18,x+21,y+18,1)
 draw_mouth(face,x+20,y+27)
 pal(0)
end

-- the row of three along the bottom. all but `lit` are dimmed, if it is given.
function draw_selves(lit,watched)
 for face in all(selves) do
  local dim=lit and face~=lit
  draw_face(face,face.x,face.y,watched,dim)
  print_centred(face.label,122,dim and 13 or face.colour,face.x+20)
 end
end
