-- the crew's half of a round.

-- the game as it was before each move of this round.
local history

local function only(moves,kind,square)
 local list={}
 for move in all(moves) do
  if move.kind==kind and (not square or count(move.line or {move.square},square)>0) then
   add(list,move)
  end
 end
 return list
end

function piece_name(number)
 return (options.players>1 and "p"..owner(number).." " or "")..coat_names[number].."\f7"
end

-- acting moves out ----------------------------------------------------

local function act_out(move,figure)
 local kind=move.kind
 sound(kind)
 if kind=="jump" then
  figure.height=26
 elseif kind=="spray" then
  local x,y=centre(move.square)
  figure.flip=x<figure.x
  for i=1,14 do
   squirt(figure.x,figure.y,x,y)
   yield()
  end
  puff(move.square,"7,7,6")
 elseif kind=="refill" then
  for i=1,18 do
   squirt(100,view.active*18+8,roster_place(view.active))
   yield()
  end
 elseif kind=="drop" then
  local x,y=centre(move.square)
  for plane_x=-32,160,4 do
   view.flying=function() draw_big_plane(plane_x-16,y-28,view.active) end
   for square in all(move.line) do
    if (abs(plane_x-x)<24) squirt(plane_x,y-14,centre(square))
    if (plane_x\4==x\4+8) puff(square,"7,7,6")
   end
   yield()
  end
  view.flying=nil
 end
end

local function act(move)
 add(history,{copy(game),view.active})
 view.moves=nil
 act_out(move,view.figures[view.active])
 play_move(game,game.crew[view.active],move)
 if (move.kind=="jump") wait(26)
end

-- choosing a move -----------------------------------------------------

local function aim(piece,moves,words)
 if (#moves==1) return moves[1]
 view.moves=moves
 return choose_square(best_move(game,piece,moves).square,words,function(square)
  return only(moves,moves[1].kind,square)[1]
 end)
end

-- a pilot points at a square, then picks among the lines through it.
local function aim_drop(piece,moves)
 local lines
 local best=choose_square(best_move(game,piece).square,"where shall we drop the water?",function(square)
  lines=only(moves,"drop",square)
  return best_move(game,piece,lines)
 end)
 if (not best) return
 add(lines,del(lines,best),1)
 local move=choose(lines,function(move)
  view.line=move.line
  say("which way shall we fly?","⬅️➡️ turn  🅾️ drop  ❎ back")
 end)
 view.line=nil
 return move
end

local function use_tool(piece,moves)
 if (piece.role==pilot) return piece.full and aim_drop(piece,moves) or only(moves,"refill")[1]
 local sprays,jumps=only(moves,"spray"),only(moves,"jump")
 if sprays[1] and jumps[1] then
  local item=choose_picture{
   {sprite=sprites.spray,words="spray a fire",moves=sprays},
   {sprite=sprites.parachute,words="jump to any square",moves=jumps},
  }
  return item and aim(piece,item.moves,item.words)
 end
 if (sprays[1]) return aim(piece,sprays,"spray a fire")
 if (jumps[1]) return aim(piece,jumps,"jump to any square")
 sound"nope"
 say(piece.must_move and "move before you spray again" or "walk closer to a fire first")
 linger(45)
end

-- walking at a fire might mean either of two things, so we ask.
local function walk(piece,moves,button)
 local square=next_square(piece.square,button)
 local step,spray=only(moves,"step",square)[1],only(moves,"spray",square)[1]
 if (not step) return sound"nope"
 if (not spray) return step
 view.cursor=square
 local item=choose_picture{
  {sprite=sprites.spray,words="spray this fire",move=spray},
  {sprite=sprites.walk,words="walk into it. careful!",move=step},
 }
 view.cursor=nil
 return item and item.move
end

local function offer_hint(piece)
 local move=best_move(game,piece)
 sound"hint"
 view.moves,view.cursor,view.line={},move.square,move.line
 say("\fahint:\f7 "..move.kind..(move.square and " here" or ""),"🅾️ do it  ❎ no thanks")
 local taken=agree(view.active)
 view.cursor,view.line=nil
 return taken and move
end

-- turns ---------------------------------------------------------------

-- the next piece after this one that can still act. it may be the same one.
local function next_ready(number)
 for i=1,#game.crew do
  local other=(number+i-1)%#game.crew+1
  if (game.crew[other].actions>0) return other
 end
end

local function undo()
 sound"back"
 game,view.active=unpack(deli(history))
end

local function open_menu(piece,moves)
 local friend=next_ready(view.active)
 local menu={{sprite=sprites.hint,words="hint: show me a good move",run=offer_hint}}
 if friend~=view.active then
  add(menu,{
   sprite=sprites.swap,words="swap: let "..piece_name(friend).." go first",
   run=function() view.active=friend end
  })
 end
 if (#history>0) add(menu,{sprite=sprites.undo,words="undo: take back a move",run=undo})
 add(menu,{sprite=sprites.rest,words="rest: end my turn",run=function() return moves[#moves] end})
 local item=choose_picture(menu)
 return item and item.run(piece)
end

local function announce(piece,moves)
 local name=piece_name(view.active)
 if (piece.full) return say(name..": tanks are full","🅾️ drop water  ❎ help")
 if (piece.role==pilot) return say(name..": tanks are empty","🅾️ refill  ❎ help")
 local sprays=only(moves,"spray")
 local tool=sprays[1] and "🅾️ spray " or only(moves,"jump")[1] and "🅾️ jump " or ""
 local status=piece.actions==1 and ": 1 move left" or ": 2 moves"
 if (game.burning[piece.square]) status=": \f9you are in the fire!"
 say(name..status,"⬅️➡️⬆️⬇️ walk "..tool.."❎ help")
 -- jumps are marked only while aiming.
 view.moves=sprays
 for step in all(only(moves,"step")) do add(view.moves,step) end
end

local function take_turn()
 local piece=game.crew[view.active]
 local moves=legal_moves(game,piece)
 announce(piece,moves)
 local button,move=next_press(view.active)
 if button==❎ then
  move=open_menu(piece,moves)
 elseif button==🅾️ then
  move=use_tool(piece,moves)
 elseif piece.square then
  move=walk(piece,moves,button)
 end
 if (move) act(move)
 view.moves=nil
end

local function ready_for_next_round()
 local words=game.round==game.deadline and "that was the last round!" or "everyone has had a turn"
 for number,piece in ipairs(game.crew) do
  if (game.burning[piece.square] and not piece.out) words=piece_name(number).." \f9is in the fire!"
 end
 say(words,"🅾️ end the round"..(#history>0 and "  ❎ undo" or ""))
 if (agree()) return true
 if (#history>0) undo()
end

function take_turns()
 history,view.active={},next_ready(0)
 while not game.result do
  save_game(game)
  if view.active then
   take_turn()
   if (game.crew[view.active].actions==0) view.active=next_ready(view.active)
  elseif ready_for_next_round() then
   return
  end
 end
end
