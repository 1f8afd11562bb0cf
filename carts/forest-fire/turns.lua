-- the crew's half of a round. no cursor starts on the best move: finding it
-- is what the players talk about.

-- the game as it was before each move of this round.
local history

function piece_name(number)
 return (options.players>1 and "p"..owner(number).." " or "")..coat_names[number].."\f7"
end

-- a plane crosses over one square, and drops water on some.
function fly_over(square,number,targets)
 local x,y=centre(square)
 for plane_x=-32,x+40,3 do
  view.flying=function() draw_big_plane(plane_x-16,max(y-24),number) end
  for target in all(targets) do
   if (abs(plane_x-x)<24) squirt(12,plane_x,y-10,centre(target))
  end
  yield()
 end
 view.flying=nil
end

function perform(move)
 local kind,number=move.kind,view.active
 local piece=game.crew[number]
 view.keys=nil
 sound(kind)
 if kind=="jump" then
  view.figures[number].height=26
 elseif kind=="drop" then
  fly_over(move.square,number,move.line)
  for square in all(move.line) do puff(square,"7,7,6") end
 elseif kind=="spray" or kind=="refill" then
  for i=1,14 do
   if (piece.square) stream(12,piece.square,move.square) else squirt(12,100,number*16+8,115,number*16-8)
   yield()
  end
  if (piece.square) puff(move.square,"7,7,6")
 end
 play_move(game,piece,move)
 if (kind=="jump") wait(26)
end

-- choosing a move -----------------------------------------------------

local function moves_at(square,but_not)
 local list={}
 for move in all(view.moves) do
  if (move.square==square and move.kind~=but_not) add(list,move)
 end
 return list
end

local function aim(piece)
 local square,kinds=piece.square,{}
 for move in all(view.moves) do kinds[move.kind]=true end
 local question=kinds.spray and "point at a fire next to you" or piece.must_move and "move before you spray again" or "no fire is next to you"
 question..=kinds.jump and "\nto jump, point at a square" or kinds.spray and "" or "\ngo back, and walk"
 -- a fire underfoot would be the best move.
 while (game.burning[square]) square-=8
 return choose_picture(choose_square(square,function(square)
  local moves=moves_at(square,"step")
  if (moves[1]) return texts[moves[1].kind].."?",moves
  return question
 end) or {})
end

-- a pilot points at one end of a line, and then along it.
local function aim_drop()
 local first=choose_square(31,function(square)
  return "where does the water start?",on_board(square) and square
 end)
 return first and choose_square(first,function(square)
  local way=square_at(mid(-1,square%8-first%8,1),mid(-1,square\8-first\8,1))
  view.line={first}
  for move in all(moves_at(first+way)) do
   if way~=0 and count(move.line,first)>0 then
    view.line=move.line
    return "drop it on these 3?",move
   end
  end
  return "which way? point along a line\nthat has fire in it"
 end)
end

-- turns ---------------------------------------------------------------

-- the pieces that can still act, from the one after the active one.
local function ready_pieces()
 local ready={}
 for i=0,#game.crew-1 do
  local number=((view.active or 0)+i)%#game.crew+1
  if (game.crew[number].actions>0) add(ready,number)
 end
 return ready
end

local function choose_piece()
 local ready=ready_pieces()
 view.active,view.moves=ready[1]
 if (#ready<2) return
 choose(ready,function(number)
  view.active=number
  say("\fatalk it over!\f7 who goes now?\n⬅️ "..piece_name(number).." ➡️","⬅️➡️ choose  🅾️ ok")
 end)
end

local function undo()
 sound"back"
 game,view.active=unpack(deli(history))
end

local function show_hint(piece)
 local move=best_move(game,piece)
 sound"hint"
 view.cursors,view.line={move.square},move.line
 say("\fahint:\f7 "..move.kind..(move.square and " here" or "").."\ndo you all agree?","🅾️ back")
 next_press()
 view.cursors,view.line=nil
end

local function open_menu(piece)
 local menu={{kind="hint",run=show_hint},{kind="rest"}}
 if (#history>0) add(menu,{kind="undo",run=undo},2)
 if (#ready_pieces()>1) add(menu,{kind="swap",run=choose_piece},2)
 local item=choose_picture(menu)
 if (item and item.run) item.run(piece) else return item
end

local function take_turn()
 local piece,name=game.crew[view.active],piece_name(view.active)
 view.moves=legal_moves(game,piece)
 if piece.role==pilot then
  say(name..(piece.full and ": tanks are full" or ": tanks are empty"),(piece.full and "🅾️ drop water" or "🅾️ refill").."  ❎ more")
 else
  say(name..(piece.actions==1 and ": 1 move left" or ": 2 moves")
   ..(game.burning[piece.square] and "\n\f9you are in the fire!" or piece.must_move and "\nmove before you spray again" or ""),
   "⬅️➡️⬆️⬇️ walk  🅾️ aim  ❎ more")
 end
 local button,move=next_press(view.active)
 if button==❎ then
  move=open_menu(piece)
 elseif button==🅾️ then
  move=piece.square and aim(piece) or piece.full and aim_drop() or view.moves[1].kind=="refill" and view.moves[1]
 elseif piece.square then
  -- walking at a fire might mean spraying it, so we ask.
  local square=next_square(piece.square,button)
  move=square~=piece.square and choose_picture(moves_at(square,"jump")) or sound"nope"
 end
 view.moves=nil
 if move then
  add(history,{copy(game),view.active})
  perform(move)
 end
end

local function ready_for_next_round()
 local words=game.round==game.deadline and "that was the last round!" or "everyone has had a turn"
 for number,piece in ipairs(game.crew) do
  if (game.burning[piece.square] and not piece.out) words=piece_name(number).." \f9is in the fire,\nand will be out!"
 end
 say(words,"🅾️ end the round"..(#history>0 and "  ❎ undo" or ""))
 if (agree()) return true
 if (#history>0) undo()
end

function take_turns()
 history,view.active={}
 save_game(game)
 choose_piece()
 while not game.result do
  save_game(game)
  if view.active then
   take_turn()
   if (game.crew[view.active].actions==0) view.active=ready_pieces()[1]
  elseif ready_for_next_round() then
   return
  end
 end
end
