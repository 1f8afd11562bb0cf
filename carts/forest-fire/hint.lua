-- the hint: scores the legal moves and suggests the best. it looks no
-- further ahead than a child can, so the deadlines tuned with it are fair.

-- walks[a][b] is the number of steps from a until b is in reach.
local walks={}
for from=0,63 do
 walks[from]={}
 for fire=1,54 do
  local columns,rows=gap(from,fire)
  walks[from][fire]=max(columns-1)+max(rows-1)
 end
end

-- how much a fire needs this piece: little if a friend can spray it this
-- round, and most (1) if nobody is near.
local function need(game,piece,fire)
 local nearest=4
 for friend in all(game.crew) do
  if friend~=piece and friend.square and not friend.out then
   local steps=walks[friend.square][fire]
   if (friend.must_move) steps=max(steps,1)
   nearest=min(nearest,steps<friend.actions and steps/2 or steps+2)
  end
 end
 return (nearest+1)/5
end

local function off_centre(square)
 return abs(square%8-3.5),abs(square\8-3.5)
end

local function score_square(piece,square,burning,needs)
 local walk,best,crowd=walks[square],0,0
 for i=1,#burning do
  local fire=burning[i]
  local value=(1+needs[fire])*4/(1+walk[fire])
  if (value>best) best=value
  if (walk[fire]==0) crowd+=needs[fire]/4
 end
 -- a smoke jumper by the ring can jump again. a hotshot likes the middle.
 local edge=max(off_centre(square))
 if (piece.role==jumper) return best+crowd+(edge>2 and 2 or 0)
 return best+crowd-edge/4
end

local function score_drop(squares,needs)
 local total=0
 for square in all(squares) do
  if needs[square] then
   -- a fire far from the middle lies on few lines, so take it when you can.
   local columns,rows=off_centre(square)
   total+=2+needs[square]+(columns+rows)/8
  end
 end
 return total
end

local function score(game,piece,move,burning,needs)
 local kind,square=move.kind,move.square or piece.square
 if (kind=="spray") return square==piece.square and 40 or 20+needs[square]
 if (kind=="drop") return score_drop(move.line,needs)
 if (piece.role==pilot) return kind=="refill" and 1 or 0
 -- never finish a turn in the flames.
 if (game.burning[square] and (kind=="rest" or piece.actions==1)) return -20
 if (kind=="rest" and piece.must_move) return -10
 return score_square(piece,square,burning,needs)
end

-- the best of some moves, or of all that the piece has.
function best_move(game,piece,moves)
 moves=moves or legal_moves(game,piece)
 local burning,needs,best,best_score=fires(game),{}
 for fire in all(burning) do needs[fire]=need(game,piece,fire) end
 for move in all(moves) do
  -- sprays are listed first, and nothing else can beat one.
  if (best and best.kind=="spray" and move.kind~="spray") break
  local value=score(game,piece,move,burning,needs)
  if (not best or value>best_score) best,best_score=move,value
 end
 return best
end

function best_start(game,piece)
 local starts={}
 for square=0,63 do
  if (can_start_on(game,square)) add(starts,{kind="step",square=square})
 end
 return best_move(game,piece,starts).square
end
