-- the scenes around a game.

title,camp,lesson,options_page,crew_page,ending={},{},{},{},{},{}

local function draw_footer(top)
 rectfill(0,top,127,127,1)
end

local function draw_page(heading,help,keys)
 cls(1)
 print_centred(heading,3,10)
 print_centred(help,114,7)
 print_centred(keys,122,6)
end

local function go(next_scene,...)
 sound"choose"
 wipe_to(next_scene,...)
end

local function go_back(next_scene)
 sound"back"
 set_scene(next_scene)
end

-- title ---------------------------------------------------------------

function title.enter()
 play_tune"title"
end

function title.update()
 if (pressed()==🅾️) go(camp)
 squirt(66,86,88,78)
end

function title.draw()
 draw_sky"1,2,8,9"
 draw_land(2,3)
 draw_big_plane(t()*24%220-40,48,2)
 draw_trees(76)
 draw_role(jumper,3,30,79-beat(2))
 draw_role(hotshot,1,51,78+beat(2))
 big_sprite(sprites.rabbit,6,80)
 draw_particles()
 sspr(0,96,84,16,22,3)
 sspr(84,96,44,16,20,17+beat(2),88,32)

 draw_footer(97)
 print_paragraph("work together to put out every fire before time runs out!",100,7)
 print_centred("⬅️➡️⬆️⬇️ walk 🅾️ spray ❎ help",115,6)
 print_centred("press 🅾️",122,9+beat(2))
end

-- camp ----------------------------------------------------------------

function camp.enter()
 play_tune"title"
 camp.items={}
 for role,about in ipairs(roles) do
  add(camp.items,{mode=role,sprite=role*2-2,words="lesson "..role..": "..about.name})
 end
 add(camp.items,{mode=own_crew,sprite=sprites.swap,words="pick your own crew"})
 camp.place=1
 while (camp.place<own_crew and has_star(camp.place)) camp.place+=1
 if has_saved_game() then
  add(camp.items,{sprite=sprites.dice,words="go on with your game"})
  camp.place=#camp.items
 end
end

function camp.update()
 local button=pressed()
 local _,dy=nudge(button)
 camp.place=cycle(camp.place,#camp.items,dy)
 if (button==❎) go_back(title)
 if button==🅾️ then
  camp.mode=camp.items[camp.place].mode
  go(not camp.mode and play or camp.mode==own_crew and options_page or lesson)
 end
end

function camp.draw()
 draw_page("fire camp","win a game to earn its star","⬆️⬇️ choose  🅾️ play")
 for i,item in ipairs(camp.items) do
  local y,chosen=i*20-8,i==camp.place
  draw_panel(1,y,126,y+17,chosen and 10 or 3)
  draw_in_coat(item.sprite,i,2,y+1-(chosen and beat(3) or 0))
  print(item.words,20,y+7,chosen and 1 or 7)
  if (item.mode and has_star(item.mode)) big_sprite(sprites.star,110,y+1)
 end
end

-- lesson --------------------------------------------------------------

local lesson_headings=split"a real job,now you try!,in this game"

function lesson.enter()
 lesson.page=1
end

function lesson.update()
 local button=pressed()
 if (button==❎) go_back(camp)
 if button==🅾️ and lesson.page==3 then
  go(options_page)
 elseif button==🅾️ then
  sound"choose"
  lesson.page+=1
 end
 if (camp.mode==hotshot) squirt(72,57,108,70)
end

function lesson.draw()
 local role,sway=camp.mode,beat(2)*2
 draw_sky"12,12,12,7"
 draw_land(13,11)
 draw_trees(96)
 if (role==pilot) draw_big_plane(t()*30%190-32,10,2)
 if (role==hotshot) draw_particles()

 -- a body, and a pair of arms.
 if (role==jumper) coated(role,112,0,16,9,12,sway,64,27)
 coated(role,0,48,32,32,12,24,64,64)
 coated(role,role*32,48,32,32,12,23+sway,64,64)

 print_heading(roles[role].name,3,7,1,100)
 draw_footer(88)
 print_centred(lesson_headings[lesson.page],91,10)
 print_paragraph(roles[role][lesson.page],99,7)
 print_centred("🅾️ next",122,6)
end

-- options -------------------------------------------------------------

-- the crew that a game starts with, until the players pick their own.
local function first_crew()
 local crew={}
 for i=0,options.pieces+2 do add(crew,camp.mode==own_crew and i%3+1 or camp.mode) end
 return crew
end

function options_page.enter()
 options_page.place=#option_rows+1
end

function options_page.update()
 local button=pressed()
 local dx,dy=nudge(button)
 options_page.place=cycle(options_page.place,#option_rows+1,dy)
 local row=option_rows[options_page.place]
 if row and dx~=0 then
  options[row.key]=cycle(options[row.key],#row.values,dx)
  -- every player needs a piece.
  if (row.key=="pieces") options.players=min(options.players,options.pieces+3)
  options.pieces=max(options.pieces,options.players-3)
  save_options()
 end
 if (button==❎) go_back(camp)
 if (button==🅾️) go(camp.mode==own_crew and crew_page or play,camp.mode,first_crew())
end

local function draw_crew(crew,chosen)
 for number,role in ipairs(crew) do
  local x=45-#crew*10+number*20
  draw_panel(x,11,x+17,28,number==chosen and 7 or 3)
  draw_role(role,number,x+1,12)
  if (options.players>1) print("p"..owner(number),x+5,31,7)
 end
end

function options_page.draw()
 local chosen=option_rows[options_page.place]
 draw_page("who is playing?",chosen and chosen.help or "all set?","⬅️➡️⬆️⬇️ change  🅾️ start")
 draw_crew(first_crew())
 for i,row in ipairs(option_rows) do
  local y,value=30+i*10,row.values[options[row.key]]
  if (row==chosen) draw_panel(8,y-2,119,y+6,10)
  print(row.label,12,y,row==chosen and 1 or 6)
  print_centred(row==chosen and "⬅️ "..value.." ➡️" or value,y,row==chosen and 1 or 7,86)
 end
 draw_panel(40,99,87,109,chosen and 3 or 10)
 print_centred("start!",102,chosen and 7 or 1)
end

-- crew ----------------------------------------------------------------

function crew_page.enter(_,crew)
 crew_page.crew,crew_page.number=crew,1
end

function crew_page.update()
 local crew,number=crew_page.crew,crew_page.number
 local button=pressed(number)
 crew[number]=cycle(crew[number],#roles,nudge(button))
 if button==🅾️ and number==#crew then
  go(play,own_crew,crew)
 elseif button==❎ and number==1 then
  go_back(options_page)
 elseif button==🅾️ or button==❎ then
  sound"choose"
  crew_page.number+=button==🅾️ and 1 or -1
 end
end

function crew_page.draw()
 local number=crew_page.number
 local role=crew_page.crew[number]
 draw_page(piece_name(number)..", what will you be?","","⬅️➡️ change  🅾️ ok  ❎ back")
 draw_crew(crew_page.crew,number)
 circfill(63,58,19,3)
 coated(number,role*16-16,0,16,16,48,42-beat(2),32,32)
 print_centred("⬅️ "..roles[role].name.." ➡️",81,10)
 print_paragraph(roles[role][3],93,7)
end

-- ending --------------------------------------------------------------

function ending.enter()
 clear_particles()
 ending.won=game.result=="won"
 play_tune(ending.won and "won" or "lost")
end

function ending.update()
 if (pressed()==🅾️) go(camp)
 if (not ending.won) raindrop(rnd(140),0,38)
end

local function draw_saved_forest()
 cls(12)
 for i,colour in ipairs(split"8,9,10,11,12") do circfill(64,84,62-i*4,colour) end
 draw_land(13,11)
 draw_trees(128)
 local stroll=min(scene_frames/2,20)
 big_sprite(sprites.deer,stroll-20,72)
 big_sprite(sprites.rabbit,132-stroll,74-abs(sin(t()))*4,true)
end

local function draw_burnt_forest()
 draw_sky"1,13,6,6"
 draw_land(13,4)
 for i=0,7 do
  big_sprite(sprites.stump,i*17-2,68+i*5%3)
  if (scene_frames>20+i*12) spr(166,i*17+9,78)
 end
end

function ending.draw()
 local won=ending.won
 if (won) draw_saved_forest() else draw_burnt_forest()
 for number,piece in ipairs(game.crew) do
  local hop=won and abs(sin(t()*0.8+number/5))*6 or 0
  draw_role(piece.role,number,48+number*16-#game.crew*8,82-hop)
 end
 draw_particles()
 print_heading(won and "\^w\^tyou did it!" or "\^w\^tgood try!",8,won and 10 or 7,1)
 draw_footer(99)
 print_paragraph(endings[game.result],102,7)
 print_centred("🅾️ back to camp",120,10)
end
