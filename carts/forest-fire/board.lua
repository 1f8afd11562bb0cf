-- draws `game`, which the rules keep, and `view`, which lies on top of it:
-- the active piece's number, words and keys, marks, dice and figures.

-- a square is 40/3 pixels wide: exactly 5 half blocks in an 80x24 terminal.
function centre(square)
 return (square%8*40+19)\3,(square\8*40+19)\3
end

local function draw_square(square,is_taken)
 local x,y=centre(square)
 local column,row=square%8,square\8
 local shade,ground,sprite=(column+row)%2
 if game.burning[square] and count(view.unlit or {},square)==0 then
  ground,sprite=8,sprites.fire+(shade+beat(4))%2*2
 elseif game.firebreaks[square] then
  ground,sprite=0,sprites.firebreak
 elseif on_board(square) then
  ground,sprite=3+shade*2,sprites.tree
 else
  ground=shade*2
 end
 -- each die lights up its column or row as it settles.
 local dice=view.dice
 if dice and ground~=8 and view.settled%3>0 then
  if (column==dice%8 or view.settled==2 and row==dice\8) ground=6
 end
 if (count(view.line or {},square)>0) ground=12
 rectfill(x-6,y-6,x+7,y+7,ground)
 pal(5,5-shade*2)
 if (sprite and not is_taken) big_sprite(sprite,x-6,y-6)
 pal(5,5)
 if column*row==0 and (column+row)%7>0 and not is_taken then
  print(row==0 and column or chr(96+row),x-1,y-2,ground==6 and 1 or 7)
 end
end

local arrows={[-1]="⬅️","➡️",[-8]="⬆️",[8]="⬇️"}

local function draw_marks()
 for move in all(view.moves) do
  local x,y=centre(move.square or 0)
  if move.kind=="spray" then
   if (beat(2)==0) spr(sprites.drop,x-1,y-1)
  elseif move.kind=="step" and not view.cursors and not game.burning[move.square] then
   print("\#1"..arrows[move.square-game.crew[view.active].square],x-3,y-2,coats[view.active])
  end
 end
 for square in all(view.cursors) do
  local x,y=square%8*40/3+.5,square\8*40/3+.5
  -- one half block thick. a pair is drawn smaller, to leave the square between them clear.
  for i=1,2.7,.8 do
   i-=#view.cursors\2*8/3
   rect(x-i,y-i,x+i+12.34,y+i+12.34,7-beat(3))
  end
 end
end

-- the pieces on the board, and again beside it with their moves.
local function draw_crew()
 for number,piece in ipairs(game.crew) do
  local figure,y,is_active=view.figures[number],number*16-16,number==view.active
  if figure then
   draw_role(piece.role,number,figure.x-5.5,figure.y-5.5-figure.height-(is_active and beat(3)*2.7 or 0))
  end
  if (is_active) rectfill(107,y,127,y+15,5)
  if piece.out then
   print("out",111,y+6,coats[number])
  else
   draw_role(piece.role,number,109,y+3)
   if (piece.full) rectfill(107,y+10,124,y+15,1) print("full",110,y+11,12)
   for i=1,piece.actions do rectfill(125,y+i*5-2,127,y+i*5,7) end
  end
 end
end

local function draw_dice()
 rectfill(107,0,127,95,1)
 for die=0,1 do
  local face,y=die==0 and view.dice%8 or view.dice\8,29+die*32
  if (view.settled<=die) face,y=scene_frames\2%6+1,y-scene_frames%6
  rrectfill(109,y,19,19,1,7)
  sspr(die*48+face*8-8,109,8,13,115,y+3)
 end
end

local function draw_menu()
 -- keep clear of the piece whose turn it is.
 local x,y=53-#view.menu*13,(game.crew[view.active].square or 0)>31 and 13 or 67
 rectfill(x,y-2,x+#view.menu*26+1,y+28,1)
 for item in all(view.menu) do
  if (item==view.chosen) rectfill(x,y-2,x+27,y+28,13)
  draw_icon(item.kind,x+2,y+2,24)
  x+=26
 end
end

function draw_board()
 cls(1)
 local taken=taken_squares(game)
 for square=0,63 do draw_square(square,taken[square]) end
 draw_crew()
 draw_marks()
 if (view.dice) draw_dice()
 print("round\n"..game.round..(game.deadline and "/"..game.deadline or ""),108,96,game.round==game.deadline and 9 or 13)
 draw_particles()
 if (view.flying) view.flying()
 if (view.menu) draw_menu()
 rectfill(0,107,127,127,1)
 print(view.caption or view.words,1,108,7)
 print(view.keys or "",1,122,6)
end
