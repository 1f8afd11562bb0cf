-- game: the title, rounds, sticker page, ending and saved progress of a
-- word game. docs/word-games.md lists what a game hands to start_game.

local words_a_level=6
local praise=split"well done,super,brilliant,you got it,great reading,hooray"
local game,script

title,playing,stickers,ending={},{},{},{}

-- one saved number a word: 0 not done, 1 done, 2 done with no mistake.
local function save_slot(level_number,word_number)
 return (level_number-1)*words_a_level+word_number
end

local function level_done(number)
 return dget(save_slot(number,words_a_level))>0
end

local function choose_level(number)
 level=game.levels[number]
 level.number=number
 game.set_stage()
end

local function run_script()
 assert(coresume(script))
end

local function draw_caption(s)
 rectfill(0,118,127,127,1)
 print_centred(s,121,7)
end

function start_game(definition)
 game=definition
 cartdata(game.save_name)
 start_pads()
 menuitem(1,"back to title",function() wipe_to(title) end)
 set_scene(title)
end

function _update()
 update_pads()
 update_particles()
 update_scene()
end

function _draw()
 draw_scene()
 clip(0,0,128,117)
 draw_particles()
 clip()
 draw_pointer()
end

function title.enter()
 local number=1
 while (number<#game.levels and level_done(number)) number+=1
 title.open_levels=number
 choose_level(number)
 music(0)
end

function title.update()
 local move=tonum(btnp(➡️))-tonum(btnp(⬅️))
 if move~=0 then
  choose_level((level.number+move-1)%title.open_levels+1)
  sfx(sfx_move)
 elseif anyone_confirmed() then
  sfx(sfx_pick)
  wipe_to(playing)
 end
end

function title.draw()
 game.draw_poster()
 local left,right=unpack(game.name)
 local gap=max(12-scene_frames)^2/2+6
 draw_box(64,13,half_width(left..right)*2+gap*2+10,22,7)
 draw_tile(left,64-half_width(right)-gap,13,side_colours[1])
 draw_tile(right,64+half_width(left)+gap,13,side_colours[2])
 rectfill(0,86,127,127,1)
 for row,s in ipairs(game.how_to) do
  print_centred(s,82+row*7,row<3 and 7 or 6)
 end
 local name="level "..level.number..": "..level.name
 print_centred(title.open_levels>1 and "⬅️ "..name.." ➡️" or name,112,10)
 print_centred(has_partner() and "🅾️ play: two players" or "🅾️ play   pad 2 can join in",120,14)
end

-- a script: pops up the picture of the round's word.
function show_card()
 sfx(sfx_pop)
 animate(8,function(t) round.card_zoom=t end)
end

function draw_round_card()
 if (round.card_zoom>.1) draw_card(round.word,0,64,30,60,round.card_zoom)
end

-- a game's script calls this at the moment the word is whole.
function celebrate(x,y)
 local slot=save_slot(level.number,round.number)
 dset(slot,max(dget(slot),round.mistakes==0 and 2 or 1))
 round.solved=true
 caption=round.word.."! "..rnd(praise).."!"
 sfx(sfx_right)
 confetti(x,y,30)
end

function playing.enter()
 -- carry on from the first word not done, or replay a finished level.
 local first=1
 while (not level_done(level.number) and dget(save_slot(level.number,first))>0) first+=1
 game.set_stage()
 script=cocreate(function()
  for number=first,words_a_level do
   round={word=level.words[number],number=number,mistakes=0,solved=false,card_zoom=0}
   caption=""
   paint_picture(round.word,0,1.5)
   game.play_round()
  end
  wipe_to(stickers)
 end)
 run_script()
end

playing.update=run_script

function playing.draw()
 game.draw_round()
 camera()
 draw_caption(caption)
 for number=1,words_a_level do
  local done=number<round.number+tonum(round.solved)
  rectfill(number*21-19,117,number*21-2,118,done and 10 or 13)
 end
end

local function sticker_place(number)
 return (number-1)%3*42+22,(number-1)\3*51+35
end

function stickers.enter()
 stickers.shown=0
 music(16)
end

function stickers.update()
 if stickers.shown<words_a_level then
  if (scene_frames%8>0) return
  stickers.shown+=1
  local number=stickers.shown
  paint_picture(level.words[number],number,1)
  local x,y=sticker_place(number)
  confetti(x,y,8)
  sfx(sfx_pop)
 elseif anyone_confirmed() then
  music(0)
  if level.number<#game.levels then
   choose_level(level.number+1)
   wipe_to(playing)
  else
   wipe_to(ending)
  end
 end
end

function stickers.draw()
 cls(15)
 rectfill(0,0,127,12,1)
 print_centred(level.name..": done!",4,10)
 for number=1,stickers.shown do
  local word,x,y=level.words[number],sticker_place(number)
  draw_card(word,number,x,y,42)
  print_centred(word,y+23,1,x)
  if (dget(save_slot(level.number,number))==2) spr(255,x+13,y-21)
 end
 draw_caption("★ right first time   🅾️ next")
end

function ending.enter()
 ending.stars=0
 for slot=1,#game.levels*words_a_level do
  ending.stars+=dget(slot)\2
 end
 music(17)
end

function ending.update()
 if (scene_frames%12==0) confetti(rnd(128),25+rnd(20),14)
 if (scene_frames>60 and anyone_confirmed()) wipe_to(title)
end

function ending.draw()
 game.draw_poster(true)
 draw_tile(game.prize,64,13,10)
 rectfill(0,86,127,127,1)
 for row,s in ipairs(wrap(game.farewell,120)) do
  print_centred(s,82+row*7,7)
 end
 print_centred("★ "..ending.stars.." of "..#game.levels*words_a_level.." right first time",112,10)
 print_centred("🅾️ play again",120,14)
end
