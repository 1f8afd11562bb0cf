-- the scenes around a game.

title,camp,lesson,options_page,crew_page,ending={},{},{},{},{},{}

local function draw_footer(top)
 rectfill(0,top,127,127,1)
end

local function draw_page(heading,help,keys)
 cls(1)
 print_centred(heading,1,10)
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
 squirt(12,60,83,88,78)
end

function title.draw()
 draw_sky"1,1,1,9"
 draw_land(2,3)
 draw_big_plane(t()*24%220-40,48,4)
 draw_trees(76)
 -- grey cords would be lost among the trees.
 pal(2,6)
 draw_role(jumper,3,3,64-beat(2)*2,26)
 pal(2,2)
 draw_role(hotshot,1,35,69,26)
 draw_particles()
 sspr(0,96,36,5,16,3,96,13)
 sspr(40,96,24,5,3,19,128,26)
 draw_footer(96)
 print_paragraph("talk it over, and put out every fire together!",101,7)
 print_centred("press 🅾️",119,9+beat(2))
end

-- camp ----------------------------------------------------------------

local camp_words=split"how fire spreads,lesson 1: hotshot,lesson 2: smoke jumper,lesson 3: pilot,pick your own crew,challenge: a deadline,go on with your game"
local camp_icons=split"spread,,,,swap,clock,dice"

-- a choice is a mode, or one of these.
local explain,resume=0,6

-- given a mode, it asks whether that may replace the saved game.
function camp.enter(replacing)
 play_tune"title"
 camp.replacing,camp.choices,camp.place=replacing,split"0,1,2,3,4,5",2
 while (camp.place<5 and has_star(camp.place-1)) camp.place+=1
 if (has_saved_game()) camp.place=add(camp.choices,resume)+1
 if (replacing) camp.choices,camp.place={resume,replacing},1
end

function camp.update()
 local button=pressed()
 local _,dy=nudge(button)
 camp.place=cycle(camp.place,#camp.choices,dy)
 if (button==❎) go_back(camp.replacing and camp or title)
 if (button~=🅾️) return
 local mode=camp.choices[camp.place]
 camp.mode=mode
 if mode==resume then
  go(play)
 elseif mode==explain then
  go(demo,"fire",camp)
 elseif has_saved_game() and not camp.replacing then
  sound"nope"
  set_scene(camp,mode)
 else
  go(mode<own_crew and lesson or options_page)
 end
end

function camp.draw()
 draw_page("fire camp","","⬆️⬇️ choose  🅾️ play")
 local y=8
 if camp.replacing then
  print_paragraph("a new game will erase your saved game. which do you want?",24,9)
  y=56
 end
 for i,mode in ipairs(camp.choices) do
  if (i==camp.place) rectfill(0,y,127,y+15,3)
  if role_names[mode] then
   draw_role(mode,mode,5,y+3)
  else
   draw_icon(camp_icons[mode+1],3,y,16)
  end
  print(camp_words[mode+1],22,y+6,i==camp.place and 7 or 6)
  if (has_star(mode)) draw_icon("star",112,y,16)
  y+=16
 end
end

-- lesson --------------------------------------------------------------

-- the real job, a mime, and then the rules acted out on the board.
function lesson.enter()
 lesson.page=1
end

function lesson.update()
 local button=pressed()
 if (button==❎) go_back(camp)
 if button==🅾️ and lesson.page==2 then
  go(demo,(camp.mode==hotshot and "fire," or "")..role_names[camp.mode],options_page)
 elseif button==🅾️ then
  sound"choose"
  lesson.page+=1
 end
 if (camp.mode==hotshot) squirt(12,72,57,108,70)
end

function lesson.draw()
 local role,sway=camp.mode,beat(2)*2
 draw_sky"1,1,1,13"
 draw_land(2,3)
 draw_trees(96)
 if (role==pilot) draw_big_plane(t()*30%190-32,10,2)
 if (role==hotshot) draw_particles()

 -- a body, and a pair of arms.
 if (role==jumper) coated(role,112,0,16,9,12,sway-4,64,27)
 coated(role,0,48,32,32,12,24,64,64)
 coated(role,role*32,48,32,32,12,23+sway,64,64)

 draw_footer(88)
 print_centred(role_names[role]..(lesson.page==1 and ": a real job" or ": now you try!"),91,10)
 print_paragraph(lines_of(role_names[role])[lesson.page],99,7)
 print_centred("🅾️ next",122,6)
end

-- options -------------------------------------------------------------

-- the crew that a game starts with, until the players pick their own.
local function first_crew()
 local crew={}
 -- four smoke jumpers alone would need some 60 rounds, and six need 10.
 for i=0,camp.mode==jumper and 5 or options.pieces+2 do add(crew,camp.mode>=own_crew and i%3+1 or camp.mode) end
 return crew
end

function options_page.enter()
 -- the last two rows are the challenge's.
 options_page.rows,options_page.place=camp.mode==challenge and 6 or 4,1
end

function options_page.update()
 local button=pressed()
 local dx,dy=nudge(button)
 options_page.place=cycle(options_page.place,options_page.rows,dy)
 local row=option_rows[options_page.place]
 if dx~=0 and (row.key~="pieces" or camp.mode~=jumper) then
  options[row.key]=cycle(options[row.key],#row.values,dx)
  -- every player needs a piece.
  if (row.key=="pieces") options.players=min(options.players,options.pieces+3)
  options.pieces=max(options.pieces,options.players-3)
  save_options()
 end
 if (button==❎) go_back(camp)
 if (button==🅾️) go(camp.mode>=own_crew and crew_page or play,camp.mode,first_crew())
end

local function draw_crew(crew,chosen)
 for number,role in ipairs(crew) do
  local x=48-#crew*8+number*16
  if (number==chosen) rectfill(x-3,13,x+15,31,3)
  draw_role(role,number,x,16)
  if (options.players>1) print("p"..owner(number),x+3,33,7)
 end
end

function options_page.draw()
 draw_page("who is playing?",option_rows[options_page.place].help,"⬅️➡️⬆️⬇️ change  🅾️ start")
 draw_crew(first_crew())
 for i=1,options_page.rows do
  local row,y=option_rows[i],(97+i*32)\3
  local value=row.key=="pieces" and #first_crew() or row.values[options[row.key]]
  if i==options_page.place then
   rectfill(8,y-3,119,y+7,3)
   value="⬅️ "..value.." ➡️"
  end
  print(row.label,12,y,7)
  print_centred(value,y,7,86)
 end
end

-- crew ----------------------------------------------------------------

function crew_page.enter(_,crew)
 crew_page.crew,crew_page.number=crew,1
end

function crew_page.update()
 local crew,number=crew_page.crew,crew_page.number
 local button=pressed(number)
 crew[number]=cycle(crew[number],3,nudge(button))
 if button==🅾️ and number==#crew then
  go(play,camp.mode,crew)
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
 draw_role(role,number,43,43,40)
 print_centred("⬅️ "..role_names[role].." ➡️",90,10)
 print_paragraph(lines_of(role_names[role])[3],101,7)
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
 for i,colour in ipairs(split"8,9,10,11,12") do circfill(64,88,66-i*5,colour) end
 draw_land(13,3)
 draw_trees(128)
 -- the deer and the rabbit.
 local stroll=min(scene_frames,48)
 sspr(96,16,16,16,stroll-43,40,43,43)
 sspr(112,16,16,16,133-stroll,40-beat(2)*8/3,43,43,true)
end

local function draw_burnt_forest()
 draw_sky"1,13,6,6"
 draw_land(13,4)
 for i=0,7 do
  big_sprite(sprites.stump,i*17-2,68+i*5%3)
  if (scene_frames>20+i*12) spr(sprites.sprout,i*17+9,78)
 end
end

function ending.draw()
 local won=ending.won
 if (won) draw_saved_forest() else draw_burnt_forest()
 for number,piece in ipairs(game.crew) do
  local hop=won and abs(sin(t()*0.8+number/5))*6 or 0
  draw_role(piece.role,number,48+number*16-#game.crew*8,83-hop)
 end
 draw_particles()
 -- "you did it!" or "good try!"
 sspr(won and 0 or 48,102,48,5,0,3,128,13)
 draw_footer(96)
 print_paragraph(texts[game.result],101,7)
 print_centred("🅾️ back to camp",120,10)
end
