-- the game as the players meet it, through the buttons.

local function presses(buttons)
 for button in all(split(buttons," ")) do press(button) end
end

-- takes up a saved game: these pieces, on these squares, with this fire.
local function start(crew,squares,burning)
 local saved=new_game(crew,10,0)
 saved.mode=own_crew
 for i,square in ipairs(squares) do saved.crew[i].square=square end
 for square in all(burning) do saved.burning[square]=true end
 save_game(saved)
 set_scene(play)
 step(2)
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
 expect(camp.items[camp.place].mode,jumper,"the next lesson is offered")
end)

test("a lesson gives everybody its role",function()
 set_scene(camp)
 presses("down down o")
 step(40)
 presses("o o o")
 step(40)
 press("o")
 step(40)
 expect(#game.crew,4)
 for piece in all(game.crew) do expect(piece.role,pilot) end
end)

test("every player gets a piece",function()
 camp.mode=own_crew
 set_scene(options_page)
 presses("down left")
 expect({options.players,options.pieces+3},{6,6})
 presses("down down left")
 expect({options.players,options.pieces+3},{5,5})
end)

test("only legal moves are marked, and only they can be made",function()
 start({hotshot,hotshot},{0,1},{9,54})
 expect(view.moves,{{kind="spray",square=9},{kind="step",square=8}})
 presses("right up left")
 expect({game.crew[1].square,game.crew[1].actions},{0,2})
end)

test("undo goes back through the whole round, but no further",function()
 start({hotshot},{0},{9,54})
 local before=copy(game)
 press("o")
 step(20)
 press("down")
 expect({#fires(game),game.crew[1].square},{1,8})
 presses("x x right o")
 expect(game,before)
 presses("down down o")
 step(120)
 press("x")
 expect({game.round,#view.menu},{2,2},"just hint and rest")
end)

test("a hint can be taken or left",function()
 start({hotshot},{0},{9,54})
 presses("x o")
 expect(view.cursor,9)
 press("x")
 expect(#fires(game),2)
 presses("x o o")
 step(20)
 expect(fires(game),{54})
end)

test("swapping lets a friend go first",function()
 start({hotshot,hotshot},{0,7},{54})
 presses("x right o down")
 expect({game.crew[1].square,game.crew[2].square},{0,15})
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
 for role in all(roles) do
  for words in all(role) do assert(#wrap(words,122)<=3,words) end
 end
 for _,words in pairs(endings) do assert(#wrap(words,122)<=2,words) end
end)

-- every pad asks for a hint when it can, and otherwise agrees.
local function follow_hints()
 for i=1,20000 do
  if (scene==ending) return true
  local stuck=scene==play and (sub(view.keys,-4)=="help" or view.keys=="⬅️➡️⬆️⬇️ aim  ❎ back")
  local buttons=stuck and "x" or "o"
  for pad=2,6 do buttons..=" "..pad..":"..buttons[1] end
  press(buttons)
 end
end

test("100,000 ticks of random buttons meet no error, and leave a way to the end",function()
 for seed=1,4 do
  mash(25000,seed)
  expect(follow_hints(),true)
 end
end)
