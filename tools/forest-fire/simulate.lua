-- plays whole games of forest fire by the hint, with nothing drawn.

function crew_of(hotshots,jumpers,pilots)
 local crew={}
 for role,number in ipairs{hotshots,jumpers,pilots} do
  for i=1,number do add(crew,role) end
 end
 return crew
end

local function play_round(game)
 for piece in all(game.crew) do
  while piece.actions>0 and not game.result do
   play_move(game,piece,best_move(game,piece))
  end
 end
 if (not game.result) end_round(game)
 if (game.result) return
 for roll in all(roll_round(game)) do
  if (not roll.rained_on) light(game,roll.square)
 end
end

-- returns the finished game.
function simulate(seed,roles,difficulty,deadline,showers)
 srand(seed)
 local game=new_game(roles,deadline,showers)
 local firebreaks,rolls=roll_set_up(#roles,difficulty)
 for square in all(firebreaks) do game.firebreaks[square]=true end
 for square in all(rolls) do light(game,square) end
 for piece in all(game.crew) do
  if (piece.role~=pilot) piece.square=best_start(game,piece)
 end
 while (not game.result) play_round(game)
 return game
end
