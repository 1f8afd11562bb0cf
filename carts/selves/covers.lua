-- the title and the epilogue.

title,epilogue={},{}

function title.enter()
 reset_faces()
 reset_train()
 faces.was.mood,faces.will.mood=moods.cross,moods.glad
end

function title.update()
 if btnp(🅾️) then
  sfx(sounds.choose,3)
  wipe_to(conversation)
 end
end

function title.draw()
 cls()
 draw_station(34)
 print_heading("\^w\^tselves",16,7,5)
 print_heading("endings "..endings_seen().."/"..#endings,37,6,5)
 print_centred("your ex is on the platform.",52,7)
 print_centred("which of you will answer?",59,7)
 print_centred("⬅️➡️ pick a self   🅾️ begin",71,blink(1) and 9 or 10)
 draw_selves(nil,selves[time()\2%3+1])
end

function epilogue.enter(number)
 local ending=endings[number]
 remember_ending(number)
 epilogue.ending=ending
 epilogue.talk=new_dialogue({lines={ending.epilogue}},{highlight=9,deaf=true})
 -- a self who was never let out sulks.
 for who,face in ipairs(selves) do
  face.mood=count(conversation.spoken,who)>1 and moods.glad or moods.sad
 end
 faces.sam.mood=moods.glad
 move_train("leaving")
 music(tunes.parting,500)
end

function epilogue.update()
 update_train()
 update_dialogue(epilogue.talk)
 if btnp(🅾️) and not dialogue_typing(epilogue.talk) then
  music(tunes.platform,500)
  wipe_to(title)
 end
end

function epilogue.draw()
 local ending=epilogue.ending
 cls()
 draw_station(42,not ending.stays)
 if (ending.stays) draw_face(faces.sam,faces.sam.x,faces.sam.y)
 draw_dialogue(epilogue.talk,4,51)
 draw_selves()
 if not dialogue_typing(epilogue.talk) then
  rectfill(0,121,127,127,0)
  print(ending.name,2,122,9)
  print("🅾️ again",94,122,blink(1) and 7 or 6)
 end
end
