-- the rules of the board game. nothing here draws, sounds or reads a button.
--
-- the 6x6 board and its ring make an 8x8 grid. a square is one number,
-- row*8+column, so a direction is a number to add to it.
--
-- a game has sets of squares (burning, firebreaks), a crew of pieces, a round
-- and, once it is over, a result. a piece has a role, a square and actions.
-- it may be out, a smoke jumper who must_move, or a pilot who is full.

hotshot,jumper,pilot=1,2,3
easy,normal,hard=1,2,3

local steps=split"-1,1,-8,8"
local directions=split"1,8,9,7,-1,-8,-9,-7"

function square_at(column,row)
 return row*8+column
end

function on_board(square)
 return square>8 and square<55 and square%8%7>0
end

-- in columns and in rows.
function gap(a,b)
 return abs(a%8-b%8),abs(a\8-b\8)
end

-- is b the same square as a, or one of the 8 around it?
function in_reach(a,b)
 return max(gap(a,b))<=1
end

function fires(game)
 local list={}
 for square=9,54 do
  if (game.burning[square]) add(list,square)
 end
 return list
end

function pieces_in(game)
 local list={}
 for piece in all(game.crew) do
  if (not piece.out) add(list,piece)
 end
 return list
end

function taken_squares(game)
 local taken={}
 for piece in all(pieces_in(game)) do
  if (piece.square) taken[piece.square]=true
 end
 return taken
end

-- the fire ------------------------------------------------------------

local function can_catch(game,square)
 return on_board(square) and not (game.burning[square] or game.firebreaks[square])
end

-- two dice: the column, then the row.
function roll_dice()
 return square_at(rnd(6)\1+1,rnd(6)\1+1)
end

-- plays a roll. returns the squares that caught, the rolled one first.
function light(game,square)
 if (not can_catch(game,square)) return {}
 local caught={square}
 for way in all(directions) do
  if can_catch(game,square+way) and game.burning[square+way*2] then
   add(caught,square+way)
  end
 end
 for lit in all(caught) do game.burning[lit]=true end

 for other=9,54 do
  if (can_catch(game,other)) return caught
 end
 game.result="burnt"
 return caught
end

-- rounds --------------------------------------------------------------

local function give_actions(game)
 for piece in all(game.crew) do
  piece.actions=piece.out and 0 or piece.role==pilot and 1 or 2
 end
end

function new_game(roles,deadline,showers)
 local game={
  burning={},firebreaks={},crew={},
  round=1,deadline=deadline,showers=showers
 }
 for role in all(roles) do add(game.crew,{role=role}) end
 give_actions(game)
 return game
end

-- rolls the set-up without playing it, so that it can be shown a roll at a
-- time. returns the squares for firebreaks, and the rolls for light().
function roll_set_up(pieces,difficulty)
 local wanted,firebreaks=({pieces,ceil(pieces/2),0})[difficulty],{}
 while #firebreaks<wanted do
  local square=roll_dice()
  if (count(firebreaks,square)==0) add(firebreaks,square)
 end
 while true do
  local rolls,any_fire={},false
  for i=1,pieces*2 do
   local square=add(rolls,roll_dice())
   if (count(firebreaks,square)==0) any_fire=true
  end
  if (any_fire) return firebreaks,rolls
 end
end

function can_start_on(game,square)
 return not (on_board(square) or taken_squares(game)[square])
end

-- a round's rolls, one for each piece still in. rain falls on the first
-- game.showers of them, and the rest are for light().
function roll_round(game)
 local rolls={}
 for i=1,#pieces_in(game) do
  add(rolls,{square=roll_dice(),rained_on=i<=game.showers})
 end
 return rolls
end

-- starts the next round too. returns the pieces that are now out.
function end_round(game)
 local caught={}
 for piece in all(pieces_in(game)) do
  if game.burning[piece.square] then
   piece.out=true
   add(caught,piece)
  end
 end
 if #pieces_in(game)==0 then
  game.result="out"
 elseif game.round==game.deadline then
  game.result="late"
 else
  game.round+=1
  give_actions(game)
 end
 return caught
end

-- moves ---------------------------------------------------------------
-- a move has a kind: "step" or "jump" to a square, "spray" a square,
-- "drop" on the squares in its line, "refill", or "rest" for the round.

-- every jump and drop there could be, made once.
local jumps,drops={},{}
for square=0,63 do
 add(jumps,{kind="jump",square=square})
 for i=1,4 do
  local before,after=square-directions[i],square+directions[i]
  if on_board(before) and on_board(square) and on_board(after) then
   add(drops,{kind="drop",square=square,line={before,square,after}})
  end
 end
end

local function add_drops(moves,burning)
 for drop in all(drops) do
  local line=drop.line
  if (burning[line[1]] or burning[line[2]] or burning[line[3]]) add(moves,drop)
 end
end

local function add_ground_moves(moves,game,piece)
 local here,taken=piece.square,taken_squares(game)

 if not piece.must_move then
  for square=here-9,here+9 do
   if (game.burning[square] and in_reach(here,square)) add(moves,{kind="spray",square=square})
  end
 end

 local by_ring=not on_board(here)
 for step in all(steps) do
  local square=here+step
  -- in_reach stops a step off one side from coming back on the other.
  if square>=0 and square<64 and in_reach(here,square) and not taken[square] then
   add(moves,{kind="step",square=square})
   if (not on_board(square)) by_ring=true
  end
 end

 if piece.role==jumper and by_ring then
  for jump in all(jumps) do
   if (not taken[jump.square]) add(moves,jump)
  end
 end
end

function legal_moves(game,piece)
 local moves={}
 if (piece.actions==0 or game.result) return moves
 if piece.role~=pilot then
  add_ground_moves(moves,game,piece)
 elseif piece.full then
  add_drops(moves,game.burning)
 else
  add(moves,{kind="refill"})
 end
 add(moves,{kind="rest"})
 return moves
end

function play_move(game,piece,move)
 local kind=move.kind
 piece.actions-=1
 if kind=="rest" then
  piece.actions=0
 elseif kind=="refill" then
  piece.full=true
 elseif kind=="drop" then
  piece.full=false
  for square in all(move.line) do game.burning[square]=nil end
 elseif kind=="spray" then
  piece.must_move=piece.role==jumper
  game.burning[move.square]=nil
 else
  piece.square,piece.must_move=move.square,false
 end
 if (#fires(game)==0) game.result="won"
end

-- a deep copy, for undo.
function copy(value)
 if (type(value)~="table") return value
 local twin={}
 for key,part in pairs(value) do twin[key]=copy(part) end
 return twin
end
