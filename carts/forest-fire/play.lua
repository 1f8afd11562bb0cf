-- a game, from set-up to its result. run_game() is a coroutine, so it reads
-- like the rule book.

play={}
local script

-- the fire's half of a round ------------------------------------------

local function show_roll(square,heading,pause)
 view.dice={square=square}
 local name=square_name(square)
 for settled,words in ipairs{"","column "..name[1],"column "..name[1]..", row "..name[2]} do
  view.dice.settled=settled-1
  say(heading,words)
  sound(settled==1 and "dice" or "blip")
  linger(pause)
 end
end

local function roll_fire(square,heading,pause)
 show_roll(square,heading,pause)
 local caught=light(game,square)
 if #caught==0 then
  sound"choose"
  view.words=game.firebreaks[square] and "a firebreak. phew!" or "burning already. phew!"
 else
  sound"ignite"
  if (#caught>1) view.words="\f9oh no, it spreads!"
 end
 for lit in all(caught) do puff(lit,"10,9,8") end
 linger(#caught==1 and pause or pause*3)
end

local function roll_shower(square)
 show_roll(square,"the fire rolls...",8)
 local x,y=centre(square)
 sound"hiss"
 view.words="\fcrain!\f7 it can't catch"
 view.flying=function() big_sprite(sprites.cloud,x-8,y-22) end
 for i=1,24 do
  raindrop(x-5+rnd(12),y-10,6)
  yield()
 end
 view.flying=nil
end

local function set_up_board()
 local firebreaks,rolls=roll_set_up(#game.crew,options.difficulty)
 for square in all(firebreaks) do
  show_roll(square,"we dig a firebreak",5)
  game.firebreaks[square]=true
  sound"dig"
  puff(square,"15,4")
  linger(6)
 end
 for square in all(rolls) do roll_fire(square,"lightning strikes!",4) end
 view.dice=nil
end

local function choose_start(number,piece)
 view.active=number
 piece.square=best_start(game,piece)
 say(piece_name(number)..": where will you start?","⬅️➡️⬆️⬇️ move  🅾️ here")
 repeat
  local button=next_press(number)
  -- slide past friends, and across the forest to the far side.
  local square=piece.square
  for i=1,7 do
   square=next_square(square,button)
   if (can_start_on(game,square)) piece.square=square break
  end
  sound(button==🅾️ and "choose" or "step")
 until button==🅾️
end

local function finish_round()
 for piece in all(end_round(game)) do
  sound"out"
  puff(piece.square,"7,6")
  say("too hot! a friend is out,","and is flown home safely")
  linger(70)
 end
 if (game.result) return
 sound"bell"
 for roll in all(roll_round(game)) do
  if roll.rained_on then
   roll_shower(roll.square)
  elseif not game.result then
   roll_fire(roll.square,"the fire rolls...",9)
  end
 end
 view.dice=nil
end

local function run_game(is_new)
 if is_new then
  forget_game()
  set_up_board()
  for number,piece in ipairs(game.crew) do
   if (piece.role~=pilot) choose_start(number,piece)
  end
 end
 while not game.result do
  take_turns()
  if (not game.result) finish_round()
 end
 forget_game()
 if (game.result=="won") award_star(game.mode)
 view.active=nil
 say(game.result=="won" and "\fathe last fire is out!" or "the fire was too quick this time")
 wait(30)
 wipe_to(ending)
end

-- the scene -----------------------------------------------------------

local function slide_figures()
 for number,piece in ipairs(game.crew) do
  if piece.square then
   local x,y=centre(piece.square)
   local figure=view.figures[number] or {x=x,y=y,height=0}
   view.figures[number]=figure
   local ease=figure.height>0 and 0.2 or 0.5
   if (abs(x-figure.x)>1) figure.flip=x<figure.x
   figure.x+=(x-figure.x)*ease
   figure.y+=(y-figure.y)*ease
   figure.height=max(figure.height-1)
  end
 end
end

-- starts a game with this crew, or goes on with the saved one.
function play.enter(mode,crew_roles)
 if mode then
  local deadline,showers=house_rules(crew_roles,options.difficulty)
  -- a crew that needs rain and goes without gets all the time there is.
  if (options.showers==2 and showers>0) deadline,showers=longest_deadline,0
  game=new_game(crew_roles,options.deadline==1 and deadline,showers)
  game.mode=mode
 else
  game=load_game()
 end
 view={figures={},words="",keys=""}
 clear_particles()
 play_tune"play"
 script=cocreate(run_game)
 assert(coresume(script,mode))
end

function play.update()
 assert(coresume(script))
 slide_figures()
end

play.draw=draw_board
