-- say what
-- by the fantasy-console developers
-- a reading game for two: each face says half of the word.
-- the design is from the game of the same name made for sesame workshop's
-- the electric company; these words, pictures, music and code are our own.
-- licence: mit

#include ../lib/scenes.lua
#include ../lib/text.lua
#include ../lib/particles.lua
#include ../lib/words/list.lua
#include ../lib/words/pictures.lua
#include ../lib/words/more_pictures.lua
#include ../lib/words/shapes.lua
#include ../lib/words/letters.lua
#include ../lib/words/effects.lua
#include ../lib/words/pads.lua
#include ../lib/words/picker.lua
#include ../lib/words/game.lua
#include faces.lua
#include places.lua

local sfx_voices,sfx_huh={8,9},10
local word_y=80

-- faces is the first of the level's two faces on the sprite sheet.
local levels={
 {name="the park",choices=3,faces=0,draw=draw_park,words=split"cat,dog,sun,hat,pig,bed"},
 {name="the seaside",choices=3,faces=2,draw=draw_seaside,words=split"cup,fish,sock,book,cake,moon"},
 {name="monster town",choices=4,faces=4,draw=draw_town,words=split"house,kite,frog,crab,drum,star"},
 {name="outer space",choices=4,faces=6,draw=draw_space,words=split"snail,ghost,crown,train,shell,whale"}
}

local function set_moods(mood)
 for face in all(faces) do face.mood=mood end
end

-- a part floats out of a mouth, and comes to rest a little way from the other.
local function say_part(side)
 local face,part=faces[side],round.pickers[side].answer
 local way=side*2-3
 local bubble=add(round.bubbles,{text=part,side=side})
 bubble.home=64+way*half_width(round.pickers[3-side].answer)
 face.mood="talking"
 sfx(sfx_voices[side])
 animate(24,function(t)
  bubble.x=lerp(64+way*38,bubble.home+way*6,t)
  bubble.y=lerp(106,72,t)+sin(t*1.5)*3
 end)
 face.mood="calm"
 wait(6)
end

local function join_parts()
 animate(14,function(t)
  for bubble in all(round.bubbles) do
   bubble.x=bubble.home+(bubble.side*2-3)*6*(1-t)
   bubble.y=lerp(72,word_y,t)
  end
 end)
 round.bubbles={}
 set_moods"happy"
 celebrate(64,word_y)
 wait(55)
end

local function play_round()
 local pickers={new_picker(1),new_picker(2)}
 round.pickers,round.bubbles=pickers,{}
 set_moods"calm"
 caption="⬆️⬇️ find each part  🅾️ pick"
 show_card()
 while true do
  await_picks(pickers)
  local guess=pickers[1].picked..pickers[2].picked
  if (guess==round.word) break
  caption=guess.."? say what?"
  set_moods"puzzled"
  sfx(sfx_huh)
  wait(40)
  set_moods"calm"
  judge_picks(pickers)
 end
 caption=""
 say_part(1)
 say_part(2)
 join_parts()
end

local function draw_round()
 level.draw()
 draw_round_card()
 for picker in all(round.pickers) do
  draw_face(faces[picker.side],77,picker)
  draw_cloud(picker)
  draw_picker(picker)
 end
 for bubble in all(round.bubbles) do
  draw_tile(bubble.text,bubble.x,bubble.y,side_colours[bubble.side])
 end
 if (round.solved) draw_tile(round.word,64,word_y,10)
end

local function draw_poster(won)
 camera(0,31)
 level.draw()
 for face in all(faces) do
  local talking=scene_frames\30%4==face.side
  face.mood=won and "happy" or talking and "talking" or "calm"
  draw_face(face,77)
 end
 camera()
 if (won) return
 -- a worked example.
 draw_card("bee",7,64,48,42)
 draw_tile("b",22,35,side_colours[1])
 draw_tile("ee",106,35,side_colours[2])
end

function _init()
 paint_picture("bee",7,1)
 start_game{
  name={"say","what"},
  save_name="fantasy_console_say_what",
  how_to={"look at the picture. each face","says one half of its word.","⬆️⬇️ choose  🅾️ pick  ⬅️➡️ side"},
  prize="you said it!",
  farewell="from the park to the stars, everybody is talking about what great readers you are.",
  levels=levels,
  set_stage=new_faces,
  play_round=play_round,
  draw_round=draw_round,
  draw_poster=draw_poster
 }
end
