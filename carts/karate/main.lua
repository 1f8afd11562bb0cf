-- karate
-- by the fantasy-console developers
-- a reading game for two: chop a word, sweep half away, squish a new one.
-- the design is from the game of the same name made for sesame workshop's
-- the electric company; these words, pictures, music and code are our own.
-- the speech is synthesised with piper's ljspeech voice.
-- licence: mit

#include ../lib/scenes.lua
#include ../lib/particles.lua
#include ../lib/words/shapes.lua
#include ../lib/words/letters.lua
#include ../lib/words/effects.lua
#include ../lib/words/speech.lua
#include ../lib/words/pads.lua
#include ../lib/words/picker.lua
#include ../lib/words/round.lua
#include ../lib/words/game.lua
#include voice.lua
#include dojo.lua
#include moves.lua

-- each word shares one part with the word before it, the first with `start`.
local levels={
 {name="white belt",belt=6,sky={12,15},choices=2,start=split"h,en",words=split"hat,cat,bat,bus,box,fox"},
 {name="yellow belt",belt=10,sky={12,7},choices=3,start=split"c,oat",words=split"goat,boat,bee,bed,bell,shell"},
 {name="green belt",belt=11,sky={14,9},choices=3,start=split"j,ar",words=split"star,car,cup,cake,snake,snail"},
 {name="black belt",belt=5,sky={1,2},choices=3,start=split"l,og",words=split"frog,dog,duck,truck,train,tree"}
}

local function play_round()
 local before=level.words[round.index-1]
 local old=before and {parts_of(before,1)[1],parts_of(before,2)[1]} or level.start
 -- the side whose part the new word does not need.
 local spare=old[1]==parts_of(round.word,1)[1] and 2 or 1
 lay_word(old)
 chop(old)
 sweep(spare)
 fetch_part(spare)
 squish()
end

local function draw_round()
 camera(0,shake)
 draw_garden()
 draw_round_card()
 for picker in all(round.pickers) do draw_picker(picker,true) end
 draw_fighters()
 draw_arms()
 foreach(round.arrows,draw_prompt)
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
  name={"kar,40,17","ate,88,17"},
  spoken_name="karate",
  save_name="fantasy_console_karate",
  how_to={"chop a word. sweep half away.","pick a new half and squish!"},
  farewell={"chop! sweep! squish!","take a bow: you are","word karate masters."},
  levels=levels,
  set_stage=new_fighters,
  play_round=play_round,
  draw_round=draw_round,
  draw_poster=draw_poster
 }
end
