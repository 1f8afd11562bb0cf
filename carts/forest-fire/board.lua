-- draws `game`, which the rules keep, and `view`, which lies on top of it:
-- the active piece's number, the words and keys, the moves to mark, the
-- cursor or line being aimed, the dice, a menu, and each piece's figure.

function centre(square)
 return square%8*14+7,square\8*14+12
end

function roster_place(number)
 return 120,number*18-3
end

-- each die lights up its column or row as it settles.
local function called(square)
 local dice=view.dice
 return dice and (dice.settled>0 and square%8==dice.square%8 or dice.settled>1 and square\8==dice.square\8)
end

local function draw_ground()
 rectfill(0,0,111,127,1)
 rectfill(13,18,97,102,3)
 for square=0,63 do
  local x,y=centre(square)
  rectfill(x-7,y-7,x+5,y+5,called(square) and 9 or
   game.burning[square] and 2 or game.firebreaks[square] and 4 or on_board(square) and 11 or 5)
 end
 for i=1,6 do
  print(i,i*14+5,10,6)
  print(chr(96+i),5,i*14+9,6)
 end
end

local function draw_forest()
 local taken=taken_squares(game)
 for square=9,54 do
  local x,y=centre(square)
  if game.burning[square] then
   draw_flame(x-8,y-9,square*0.7)
  elseif on_board(square) and not taken[square] then
   big_sprite(game.firebreaks[square] and sprites.firebreak or sprites.pine+square*7%11%3*2,x-8,y-9)
  end
 end
end

local function draw_frame(square,colour)
 local x,y=centre(square)
 for i=6,8 do rect(x-i-1,y-i-1,x+i-1,y+i-1,i==8 and 1 or colour) end
end

local function draw_marks()
 for square in all(view.line) do draw_frame(square,12) end
 for move in all(view.moves) do
  local x,y=centre(move.square)
  if move.kind=="spray" then
   draw_frame(move.square,12)
  elseif move.kind=="jump" then
   spr(167,x-4,y-4)
  elseif move.kind=="step" then
   local way=move.square-game.crew[view.active].square
   spr(abs(way)==1 and 164 or 165,x-4,y-4-beat(3),1,1,way==-1,way==-8)
  end
 end
end

local function draw_figures()
 for number,piece in ipairs(game.crew) do
  local figure=view.figures[number]
  if figure and not piece.out then
   local x,y=figure.x-7.5,figure.y-8.5-figure.height
   -- a base, big enough to find in a small terminal.
   local blink=number==view.active and beat(3)==0
   draw_panel(x+1,y+2+figure.height,x+13,y+14+figure.height,blink and 1 or coats[number])
   if (blink) y-=2
   if (figure.height>3) draw_in_coat(sprites.parachute,number,x,y-11)
   pal(1,shadows[number])
   draw_role(piece.role,number,x,y,figure.flip)
   pal(1,1)
   if (game.burning[piece.square] and beat(2)==0) draw_flame(x,y,0)
  end
 end
end

local function draw_roster()
 for number,piece in ipairs(game.crew) do
  local x,y=roster_place(number)
  draw_panel(x-8,y-8,x+7,y+8,number==view.active and 7 or piece.actions>0 and 13 or 0)
  if piece.out then
   print("out",x-5,y-2,8)
  else
   draw_in_coat(piece.full and sprites.full_plane or piece.role*2-2,number,x-8,y-8)
   for i=1,piece.actions do
    rectfill(x-13+i*7,y+6,x-9+i*7,y+8,11)
   end
  end
 end
end

local function print_progress()
 print(game.round==game.deadline and "\falast round!"
  or "round "..game.round..(game.deadline and " of "..game.deadline or ""),1,1,7)
 print("fires "..#fires(game),78,1,9)
end

local function draw_dice(dice)
 for die=1,2 do
  local still=dice.settled>=die
  local x,y=die*17-15,still and 111 or 109+(scene_frames+die*2)%4
  draw_panel(x-1,y-1,x+14,y+16,1)
  draw_panel(x,y,x+13,y+15,still and 10 or 7)
  print("\^w\^t"..square_name(still and dice.square or 9+scene_frames\2%6*9)[die],x+4,y+3,1)
 end
end

local function draw_menu(menu)
 -- keep clear of the piece whose turn it is.
 local figure=view.figures[view.active]
 local y=figure and figure.y>64 and 22 or 80
 local left=56-#menu*10
 draw_panel(left-3,y-3,left+#menu*20+2,y+22,7)
 draw_panel(left-2,y-2,left+#menu*20+1,y+21,1)
 for i,item in ipairs(menu) do
  local x,chosen=left+i*20-20,i==menu.chosen
  draw_panel(x,y,x+18,y+19,chosen and 7 or 5)
  draw_in_coat(item.sprite,view.active,x+1,y+2-(chosen and beat(3) or 0))
 end
end

function draw_board()
 cls(1)
 draw_ground()
 draw_forest()
 rectfill(0,0,127,6,1)
 draw_roster()
 rectfill(0,115,127,127,1)
 draw_marks()
 draw_figures()
 print_progress()
 if (view.cursor) draw_frame(view.cursor,beat(4)==0 and 7 or 10)
 draw_particles()
 if (view.flying) view.flying()
 if (view.menu) draw_menu(view.menu)

 local x=view.dice and 37 or 1
 print(view.words,x,116,7)
 print(view.keys,x,122,6)
 if (view.dice) draw_dice(view.dice)
end
