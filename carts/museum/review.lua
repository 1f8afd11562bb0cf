-- the ending: the boss reads your words back, and they make the papers.

review,front_page={},{}

local ending

-- two lines for each exhibit: what you said, and what came of it.
function review_script()
 local script,picks={lines={review_opening},options={}},{}
 for item in all(exhibits) do
  local remark=item.remark
  local pick=add(picks,item.picks[remark.mark])
  add(script.options,item.options[remark.mark])
  add(script.lines,remark[1])
  add(script.lines,remark[1+pick])
 end
 for words in all(endings[verdict()]) do
  add(script.lines,words)
 end
 return script,picks
end

function review.enter()
 local script,picks=review_script()
 review.speech=new_speech(script,sounds.boss,{picks=picks})
 play_tune(tunes.tiptoe)
end

function review.update()
 update_dialogue(review.speech)
 if (review.speech.done) go_to(front_page)
end

function review.draw()
 local speech=review.speech
 local item=exhibits[speech.line\2]
 draw_room(2)
 -- a screen for the evidence.
 rectfill(42,3,85,41,item and 7 or 13)
 rectfill(40,1,87,3,0)
 if item then
  draw_item(item,48,7,2)
 else
  print_centred("your",15,7)
  print_centred("review",22,7)
 end
 draw_person(guide,22,70,2)
 spr(sprites.sweat,8,46+time()*8%8)
 draw_person(boss,96,60,2,2*tonum(dialogue_typing(speech) and blink(.25)))
 rectfill(68,58,120,71,4)
 rect(68,58,120,71,0)
 rectfill(65,55,123,57,9)
 rectfill(84,61,106,69,10)
 print("boss",88,63,0)
 spr(sprites.plant,112,43,1,1.5)
 for page=0,2 do
  line(70+page%2,54-page*2,81+page%2,54-page*2,7)
 end
 draw_speech_box(speech,boss.colour)
end

function front_page.enter()
 ending=endings[verdict()]
 remember_ending(verdict())
 play_tune(tunes.fanfare)
end

function front_page.update()
 if btnp(🅾️) and scene_frames>45 then
  new_tour()
  go_to(title)
 end
end

function front_page.draw()
 cls(2)
 -- the paper slides up, and slows as it lands.
 camera(0,-max(20-scene_frames)^2/3)
 rectfill(7,5,124,116,0)
 rectfill(4,2,122,114,7)
 print_centred("★ the daily plinth ★",6,2)
 rectfill(8,12,118,13,0)
 for i,words in ipairs(split(ending.headline,"\n")) do
  print_centred("\^w\^t"..words,7+i*13,0)
 end
 print_wrapped(ending.story,9,46,112,5)
 rectfill(9,61,48,97,1)
 draw_person(guide,24,94,2,-sin(time()%.5)*5)
 local told=tally()
 for kind,name in ipairs({"truths","fibs","whoppers"}) do
  local y=(161+kind*32)\3
  print(told[kind].." "..name,54,y,0)
  rectfill(54,y+6,117,y+7,6)
  if (told[kind]>0) rectfill(54,y+6,54+told[kind]*1.5,y+7,({12,9,8})[kind])
 end
 print_centred("you are "..ending.rank,104,2)
 camera()
 print_centred("endings "..endings_seen().."/"..#endings.."   🅾️ new tour",120,15)
end
