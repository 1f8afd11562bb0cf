-- plays whole games through the buttons, making the moves that the hint would.

local function point_at(square)
 while view.cursors[1]~=square do
  local at=view.cursors[1]
  press(at%8<square%8 and "right" or at%8>square%8 and "left" or at<square and "down" or "up")
 end
end

local function pick(kind)
 while (view.chosen.kind~=kind) press("right")
 press("o")
end

local function make_best_move()
 local piece=game.crew[view.active]
 local move=best_move(game,piece)
 local kind=move.kind
 if kind=="rest" then
  press("x")
 elseif kind=="step" then
  press(({[-1]="left","right",[-8]="up",[8]="down"})[move.square-piece.square])
 else
  press("o")
  if move.line then
   point_at(move.line[1])
   press("o")
  end
  if move.square then
   point_at(move.square)
   press("o")
  end
 end
 if (view.menu) pick(kind)
end

local function play_by_hints()
 while scene==play do
  if view.keys and sub(view.keys,-4)=="more" and view.moves then
   make_best_move()
  elseif view.keys then
   press("o")
  else
   step()
  end
 end
end

test("every kind of game can be played to its end",function()
 local results={}
 for mode=1,challenge do
  for seed=1,2 do
   local crew={}
   for i=1,6 do add(crew,mode<own_crew and mode or i%3+1) end
   srand(seed)
   set_scene(play,mode,crew)
   play_by_hints()
   expect(scene,ending)
   add(results,game.result)
   step(wipe_frames)
  end
 end
 assert(count(results,"won")>=7)
end)
