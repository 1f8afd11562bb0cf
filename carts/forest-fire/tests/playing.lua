-- the game as the players meet it, through the buttons.

#include ../words.lua

local function presses(buttons)
 for button in all(split(buttons," ")) do press(button) end
end

-- takes up a saved game: these pieces, on these squares, with this fire.
local function start(crew,squares,burning)
 local saved=new_game(crew,10,0)
 saved.mode=own_crew
 for i,square in ipairs(squares) do saved.crew[i].square=square end
 for piece in all(saved.crew) do piece.full=piece.role==pilot end
 for square in all(burning) do saved.burning[square]=true end
 save_game(saved)
 set_scene(play)
 step(2)
 if (#crew>1) press("o")
end

local function shows(words,part)
 for i=1,#(words or "") do
  if (sub(words,i,i+#part-1)==part) return true
 end
 return false
end

local function step_until(is_done)
 for i=1,3000 do
  if (is_done()) return
  step()
 end
 assert(false,"still waiting, at: "..view.words)
end

local function await_keys(part)
 step_until(function() return shows(view.keys,part) end)
end

local function colour_at(square,dx,dy)
 local x,y=centre(square)
 return pget(x+dx,y+dy)
end

test("the title",function()
 step(60)
 expect_screen("title")
end)

test("the recorded game wins the first lesson",function()
 replay("win.input")
 expect(scene==ending,true)
 expect({game.result,game.mode,#fires(game)},{"won",hotshot,0})
 expect({has_star(hotshot),has_star(jumper),has_saved_game()},{true,false,false})
 press("o")
 step(40)
 expect(camp.choices[camp.place],jumper,"the next lesson is offered")
end)

test("a lesson gives everybody its role",function()
 set_scene(camp)
 presses("down down o")
 step(40)
 presses("o o")
 step(40)
 await_keys("skip")
 press("x")
 step(40)
 press("o")
 step(40)
 expect(#game.crew,4)
 for piece in all(game.crew) do expect(piece.role,pilot) end
end)

test("the smoke jumpers' lesson has a crew of six",function()
 camp.mode=jumper
 set_scene(options_page)
 presses("down down right o")
 step(40)
 expect({#game.crew,options.pieces},{6,1})
end)

test("every player gets a piece",function()
 camp.mode=own_crew
 set_scene(options_page)
 press("left")
 expect({options.players,options.pieces+3},{6,6})
 presses("down down left")
 expect({options.players,options.pieces+3},{5,5})
end)

test("only legal moves can be made",function()
 start({hotshot,hotshot},{0,1},{9,54})
 presses("right up left")
 expect({game.crew[1].square,game.crew[1].actions},{0,2})
 presses("o down o")
 step(20)
 expect({#fires(game),game.crew[1].actions},{2,2})
end)

test("undo goes back through the whole round, but no further",function()
 start({hotshot},{0},{9,54})
 local before=copy(game)
 presses("o right down o")
 step(20)
 press("down")
 expect({#fires(game),game.crew[1].square},{1,8})
 presses("x x right o")
 expect(game,before)
 presses("down down o")
 await_keys("roll all")
 press("x")
 await_keys("more")
 press("x")
 expect({game.round,#view.menu},{2,2},"just hint and rest")
end)

test("a hint points at a move, and leaves the players to make it",function()
 start({hotshot},{0},{9,54})
 presses("x o")
 expect(view.cursors,{9})
 presses("o o o")
 step(20)
 expect(#fires(game),2)
end)

test("the players choose who goes first, and may swap",function()
 start({hotshot,hotshot,hotshot},{0,3,7},{54})
 presses("x right o right o down")
 expect({game.crew[1].square,game.crew[2].square,game.crew[3].square},{0,3,15})
end)

test("no aim starts on a move that 🅾️ would make",function()
 for role in all{hotshot,jumper,pilot} do
  start({role},{18},{9,10,18,19,27})
  local before=copy(game)
  presses("o o o o o")
  step(60)
  expect(game,before,role_names[role])
 end
end)

test("a piece is never first put on the best start",function()
 for seed=1,20 do
  srand(seed)
  set_scene(play,hotshot,{hotshot,hotshot,hotshot,hotshot})
  await_keys("roll all")
  press("x")
  for number,piece in ipairs(game.crew) do
   step_until(function() return piece.square end)
   local square=piece.square
   piece.square=nil
   assert(square~=best_start(game,piece))
   piece.square=square
   press("o")
  end
 end
end)

test("🅾️ alone puts out no fire in any lesson, on 20 seeds",function()
 for seed=1,20 do
  for role=hotshot,pilot do
   srand(seed)
   set_scene(play,role,{role,role,role,role})
   local most=0
   for i=1,400 do
    press("o")
    assert(#fires(game)>=most)
    most=#fires(game)
   end
   expect({game.result,view.dice,#view.cursors},{nil,nil,1},"waiting for an aim")
  end
 end
end)

test("a pilot picks an end of the line, and then a direction",function()
 start({pilot},{},{9,18,27,54})
 presses("o up up left left left left left left o right")
 expect(view.line,{9,10,11})
 presses("down o")
 step(60)
 expect(fires(game),{54})
end)

test("a plane over the first row stays on the screen",function()
 start({pilot},{},{9,54})
 local top
 function draw_big_plane(x,y) top=y end
 presses("o up up left left left left left left o right o")
 step(5)
 expect(top,0)
end)

test("a smoke jumper is asked, where both a spray and a jump are legal",function()
 start({jumper},{0},{9,54})
 presses("o right down o right o")
 step(40)
 expect({game.crew[1].square,#fires(game)},{9,2})
end)

test("the dice wait for a player, and so does their result",function()
 start({hotshot,hotshot},{0,7},{54})
 roll_dice=function() return 19 end
 presses("down down down down o")
 step(600)
 expect(fires(game),{54})
 press("o")
 step(600)
 expect({fires(game),view.dice,view.active},{{19,54},19,2})
 assert(shows(view.words,"column 3, row b"))
end)

test("the gap catches after the rolled square, with both ends marked",function()
 start({hotshot},{0},{17})
 roll_dice=function() return 19 end
 presses("down up o")
 await_keys("rolls")
 press("o")
 step_until(function() return game.burning[19] end)
 step(25)
 expect(view.cursors,{19,17})
 assert(shows(view.words,"between") and colour_at(18,-1,6)~=8)
 step(60)
 expect(colour_at(18,-1,6),8)
end)

test("the first lesson shows the spread, a firebreak and being out",function()
 set_scene(camp)
 press("o")
 step(40)
 presses("o o")
 step(40)
 local function page(word)
  await_keys("next")
  assert(shows(view.caption,word),view.caption)
  local seen=copy(game)
  press("o")
  return seen
 end
 expect(fires(page"dice"),{26})
 expect(fires(page"between"),{26,27,28})
 expect(fires(page"slant"),{26,27,28,37,46})
 expect(fires(page"firebreak"),{26,28})
 expect(page"out".crew[1].out,true)
 expect(page"win".result,"won")
end)

test("every move of every demonstration is legal, and its captions fit",function()
 local real_perform,moves=perform,0
 function perform(shown)
  local piece=game.crew[view.active]
  -- one page goes on after everybody was out.
  game.result=nil
  local is_legal
  for move in all(legal_moves(game,piece)) do
   if (move.kind==shown.kind and move.square==shown.square) is_legal=true
  end
  assert(is_legal,shown.kind.." in: "..view.caption)
  moves+=1
  real_perform(shown)
 end
 for name in all{"fire",unpack(role_names)} do
  set_scene(demo,name,title)
  for page in all(lines_of(name.." demo")) do
   assert(#wrap(split(page,"|")[2],126)<=2,page)
   await_keys("next")
   press("o")
  end
  step(40)
  expect(scene,title)
 end
 assert(moves>15)
end)

test("only the challenge has a deadline and rain",function()
 for mode=1,challenge do
  set_scene(play,mode,{jumper,jumper,jumper,jumper})
  expect({game.deadline or 0,game.showers},mode==challenge and {11,1} or {0,0})
 end
end)

test("a new game asks before it erases a saved one, and 🅾️ keeps it",function()
 start({hotshot},{0},{9,54})
 set_scene(camp)
 presses("up up o o")
 step(40)
 expect({scene,fires(game)},{play,{9,54}})
 set_scene(camp)
 presses("up up o down o")
 step(40)
 expect({scene,has_saved_game()},{options_page,true})
end)

test("squares are chequered, and only fire has fire's colours",function()
 start({hotshot},{0},{54})
 for square=9,45 do
  if square%8<7 and on_board(square) then
   assert(colour_at(square,-5,5)~=colour_at(square+1,-5,5) and colour_at(square,-5,5)~=colour_at(square+8,-5,5))
  end
 end
 for coat in all(coats) do assert(coat<8 or coat>10) end
 expect_screen("board")
end)

-- what 80x24 shows of a square: the middle pixel of each half block, from one outside it.
local function dots_of(square,colour)
 local rows={}
 for row=-1,5 do
  local dots=""
  for column=-1,5 do
   dots..=pget((square%8*5+column+.5)*8/3,(square\8*5+row+.5)*8/3)==colour and "#" or "."
  end
  add(rows,dots)
 end
 return rows
end

test("a firebreak keeps clear of its edges, so that it cannot join up with the brown piece",function()
 start({hotshot},{0},{54})
 for square in all{9,18,27} do game.firebreaks[square]=true end
 step()
 for square in all{9,18,27} do
  expect(dots_of(square,4),split".......,.......,..###..,.......,..###..,.......,.......")
 end
end)

test("the cursor is a whole frame in 80x24, and a pilot's starts where all of it shows",function()
 start({pilot},{},{54})
 press("o")
 for square in all{view.cursors[1],9,18,27} do
  view.cursors={square}
  draw_board()
  expect(dots_of(square,7-beat(3)),split"#######,#.....#,#.....#,#.....#,#.....#,#.....#,#######",square)
 end
end)

test("a cursor on the last row stays out of the words",function()
 start({hotshot},{59},{54})
 press("o")
 view.words=""
 draw_board()
 for x=0,127 do expect(pget(x,108),1) end
end)

test("a column's number does not show through the piece that stands on it",function()
 start({jumper},{3},{54})
 local printed,real_print={},print
 function print(words,x,y,colour)
  if (y<13) add(printed,words)
  return real_print(words,x,y,colour)
 end
 draw_board()
 expect({count(printed,1),count(printed,3)},{1,0})
end)

test("an aim asks only for what can be done",function()
 local function question(role,square)
  start({role},{square},{9,54})
  press("o")
  return view.words
 end
 expect(question(hotshot,0),"point at a fire next to you")
 expect(question(hotshot,7),"no fire is next to you\ngo back, and walk")
 expect(question(jumper,7),"no fire is next to you\nto jump, point at a square")
 expect(question(jumper,0),"point at a fire next to you\nto jump, point at a square")
end)

test("the help menu, a lesson and the happy ending",function()
 start({hotshot,jumper,pilot},{0,3},{54})
 press("x")
 expect_screen("menu")
 game.result="won"
 set_scene(ending)
 step(60)
 expect_screen("won")
 camp.mode=jumper
 set_scene(lesson)
 step()
 expect_screen("lesson")
end)

test("assets.p8 holds what words.lua says",function()
 assert(stored_text(0x1e80)==written_words,"run tools/pack-words.sh")
end)

test("with a pad each, a piece obeys only its owner",function()
 options.players,options.own_pads=2,2
 start({hotshot,hotshot},{0,7},{54})
 press("2:down")
 expect(game.crew[1].square,0)
 presses("down down down")
 expect({game.crew[1].square,game.crew[2].square},{16,7})
 press("2:down")
 expect(game.crew[2].square,15)
end)

test("pad 1 stands in for a pad that is missing",function()
 options.players,options.own_pads=2,2
 start({hotshot,hotshot},{0,7},{54})
 presses("down down down")
 expect(game.crew[2].square,15)
end)

test("a saved game comes back whole",function()
 local saved=new_game({},12,1)
 saved.mode,saved.round=own_crew,7
 saved.burning[20],saved.firebreaks[54]=true,true
 saved.crew={
  {role=hotshot,square=0,actions=1},{role=jumper,square=33,actions=2,must_move=true},
  {role=pilot,actions=1,full=true},{role=hotshot,square=20,actions=0,out=true},
 }
 save_game(saved)
 local loaded=load_game()
 for key in all(split"mode,round,deadline,showers") do expect(loaded[key],saved[key],key) end
 expect({fires(loaded),loaded.firebreaks[54]},{{20},true})
 for i,piece in ipairs(saved.crew) do
  for key in all(split"role,square,actions,out,must_move,full") do
   expect(loaded.crew[i][key] or nil,piece[key],key)
  end
 end
end)

test("every lesson and ending fits its box",function()
 for name in all(role_names) do
  for words in all(lines_of(name)) do assert(#wrap(words,122)<=3,words) end
 end
 for name in all(split"won,late,burnt,out") do assert(#wrap(texts[name],122)<=2,name) end
end)

test("100,000 ticks of random buttons meet no error, and end games",function()
 local ended=0
 local enter=ending.enter
 function ending.enter()
  ended+=1
  enter()
 end
 for seed=1,4 do mash(25000,seed) end
 assert(ended>0)
end)
