-- secret agent
-- by the fantasy-console developers
-- a reading game for two: spell what you need to get out of the jungle.
-- the design is from the game of the same name made for sesame workshop's
-- the electric company; these words, pictures, music and code are our own.
-- licence: mit

#include ../lib/scenes.lua
#include ../lib/text.lua
#include ../lib/particles.lua
#include ../lib/words/list.lua
#include ../lib/words/pictures.lua
#include ../lib/words/shapes.lua
#include ../lib/words/letters.lua
#include ../lib/words/effects.lua
#include ../lib/words/pads.lua
#include ../lib/words/picker.lua
#include ../lib/words/game.lua
#include jungle.lua
#include obstacles.lua
#include crossings.lua

-- colours swaps the scenery's colours for the time of day.
local levels={
 {name="lost!",choices=3,colours={},words=split"boat,bus,key,sun,bee,pig"},
 {name="sunset trail",choices=3,colours={[12]=14,[15]=9,[13]=2},words=split"duck,cake,car,kite,bell,moon"},
 {name="night watch",choices=4,colours={[12]=0,[15]=2,[13]=1},words=split"lamp,fish,goat,drum,frog,crab"},
 {name="the way out",choices=4,colours={[12]=13,[15]=14,[13]=2},words=split"truck,star,whale,clock,cheese,plane"}
}

-- what each word gets past. a word with a seat is ridden, with the agents'
-- feet that far above the picture's middle.
local uses={
 boat={river,seat=-13},duck={river,seat=-4},frog={river,seat=15},whale={river,seat=5},
 bus={mud,seat=17},pig={mud,seat=11},car={mud,seat=12},truck={mud,seat=19},
 bee={gorge,seat=5},kite={gorge,seat=0},plane={gorge,seat=4},goat={boulders,seat=1},
 sun={cave},moon={cave},lamp={cave},star={cave},key={gate},crab={vines},
 cake={tiger},fish={tiger},cheese={tiger},bell={elephant},drum={elephant},clock={elephant}
}

local function play_round()
 local use=uses[round.word]
 local obstacle=walk_to_next(use[1])
 caption=obstacle.kind.problem
 show_card()
 local pickers={new_picker(1),new_picker(2)}
 round.pickers=pickers
 repeat
  await_picks(pickers)
  animate(8,function(t) round.joined=t end)
  local right=pickers[1].picked..pickers[2].picked==round.word
  if not right then
   wait(20)
   round.joined=nil
  end
 until judge_picks(pickers)
 celebrate(64,68)
 agents.cheering=true
 wait(35)
 agents.cheering,round.pickers=false
 bring_object(use.seat)
 if use.seat then
  ride_over(obstacle,use.seat)
 else
  clear_away(obstacle)
 end
end

-- the picked parts wait under the picture, and slide together to be read.
local function draw_spelling()
 if (round.solved) return draw_tile(round.word,64,68,10)
 for side,picker in ipairs(round.pickers) do
  local part,other=picker.picked or "?",round.pickers[3-side].picked or "?"
  local x=64+(side*2-3)*(half_width(other)+4-2*(round.joined or 0))
  draw_tile(part,x,68,picker.picked and side_colours[side] or 6)
 end
end

local function draw_round()
 draw_jungle(0)
 draw_round_card()
 if round.pickers then
  for picker in all(round.pickers) do
   draw_box(picker.x,33,34,level.choices*16+2,15,4)
   draw_picker(picker)
  end
  draw_spelling()
 end
end

local function draw_poster(won)
 if won then
  draw_homecoming()
 else
  -- the agents stroll for as long as the title shows.
  view_x=scene_frames%1280
  agents.x=view_x+46
  draw_jungle(31)
 end
end

function _init()
 start_game{
  name={"secret","agent"},
  save_name="fantasy_console_secret_agent",
  how_to={"lost in the jungle! pick both","halves of the word you need.","⬆️⬇️ choose  🅾️ pick  ⬅️➡️ side"},
  prize="you got out!",
  farewell="mission complete! hq has two gold medals for the best readers in the service.",
  levels=levels,
  set_stage=enter_jungle,
  play_round=play_round,
  draw_round=draw_round,
  draw_poster=draw_poster
 }
end
