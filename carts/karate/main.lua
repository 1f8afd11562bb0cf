-- karate
-- by the fantasy-console developers
-- a reading game for two: chop a word, sweep half away, squish a new one.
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
#include dojo.lua
#include moves.lua

-- each word shares one part with the word before it, the first with `start`.
local levels={
 {name="white belt",belt=6,sky={12,15},choices=3,start={"h","en"},words=split"hat,cat,bat,bus,box,fox"},
 {name="yellow belt",belt=10,sky={12,7},choices=3,start={"c","oat"},words=split"goat,boat,bee,bed,bell,shell"},
 {name="green belt",belt=11,sky={14,9},choices=4,start={"j","ar"},words=split"star,car,cup,cake,snake,snail"},
 {name="black belt",belt=5,sky={1,2},choices=4,start={"l","og"},words=split"frog,dog,duck,truck,train,tree"}
}

local function play_round()
 local before=level.words[round.number-1]
 local old=before and {parts_of(before,1)[1],parts_of(before,2)[1]} or level.start
 -- the side whose part the new word does not need.
 local spare=old[1]==parts_of(round.word,1)[1] and 2 or 1
 lay_word(old)
 show_card()
 chop()
 sweep(spare)
 fetch_part(spare)
 squish()
end

local function draw_round()
 camera(0,shake)
 draw_garden()
 draw_round_card()
 draw_fighters()
 if (round.picker) draw_cloud(round.picker) draw_picker(round.picker)
 if round.whole then
  draw_tile(round.whole,64,word_y,round.solved and 10 or 15)
 else
  for side,half in pairs(round.halves) do
   draw_tile(half.text,half.x,half.y,side_colours[side])
  end
 end
 draw_arms()
 foreach(round.arrows,draw_arrow)
end

local function draw_poster(won)
 for fighter in all(fighters) do
  fighter.pose=won and "cheer" or (scene_frames\20+fighter.side)%4==0 and "raise" or "ready"
 end
 camera(0,31)
 draw_garden()
 draw_fighters()
 if (won) spr(192,48,63,4,4)
 draw_arms()
 camera()
end

function _init()
 start_game{
  name={"kar","ate"},
  save_name="fantasy_console_karate",
  how_to={"chop a word. sweep half away.","pick a new half and squish!","use ⬆️⬇️⬅️➡️ or drag the mouse"},
  prize="black belts!",
  farewell="you chopped, you swept and you squished. take a bow: you are word karate masters.",
  levels=levels,
  set_stage=new_fighters,
  play_round=play_round,
  draw_round=draw_round,
  draw_poster=draw_poster
 }
end
