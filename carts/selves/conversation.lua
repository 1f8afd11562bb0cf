-- the conversation plays by itself, and stops only to ask who speaks next.

conversation={}

-- splits "who mood:words" into a face, a mood and the words.
function parse_line(text)
 local cue,words=unpack(split(text,":",false))
 local who,mood=unpack(split(cue," "))
 return faces[who],moods[mood],words
end

-- puts lines in the queue. `after` is called when they have all been said.
local function say(lines,after)
 conversation.queue,conversation.after={unpack(lines)},after
end

local function start_line(text)
 local face,mood,words=parse_line(text)
 face.mood,conversation.speaker=mood,face
 conversation.talk=new_dialogue({lines={words},options=callback.options},{
  picks={conversation.spoken[callback.beat]},
  highlight=face.colour,pause=reading_frames+#words,
  on_letter=function(letter)
   if (ord(letter)%3==1) sfx(face.voice,3)
  end
 })
end

local function offer_choice()
 conversation.choosing=0
end

local function say_goodbye()
 local number=ending_for(conversation.spoken)
 say(endings[number],function() wipe_to(epilogue,number) end)
end

local function next_beat()
 local number=#conversation.spoken+1
 if (number>#beats) return say_goodbye()
 if (number==#beats) move_train("arriving")
 say(beats[number].ask,offer_choice)
end

local function update_choice()
 local move=tonum(btnp(➡️))-tonum(btnp(⬅️))
 if (move~=0) sfx(sounds.move,3)
 local who=mid(1,conversation.cursor+move,3)
 conversation.cursor=who
 conversation.choosing=min(conversation.choosing+1,100)
 -- a press that was meant to hurry sam along should not pick anyone.
 if btnp(🅾️) and conversation.choosing>8 then
  sfx(sounds.choose,3)
  add(conversation.spoken,who)
  local beat=beats[#conversation.spoken]
  conversation.choosing,conversation.voice=nil,selves[who]
  reset_faces()
  say(({beat.was,beat.am,beat.will})[who],next_beat)
  start_line(deli(conversation.queue,1))
 end
end

function conversation.enter()
 reset_faces()
 reset_train()
 conversation.spoken,conversation.cursor,conversation.choosing={},2,nil
 next_beat()
 start_line(deli(conversation.queue,1))
end

function conversation.update()
 update_train()
 if (conversation.choosing) return update_choice()
 local talk=conversation.talk
 update_dialogue(talk)
 conversation.speaker.talking=dialogue_typing(talk)
 -- a question stays on screen while you choose, so it need not wait.
 local asked=conversation.after==offer_choice and #conversation.queue==0
 if talk.done or asked and not dialogue_typing(talk) then
  if (#conversation.queue==0) conversation.after()
  if (#conversation.queue>0) start_line(deli(conversation.queue,1))
 end
end

function conversation.draw()
 local speaker=conversation.speaker
 local lit=conversation.choosing and selves[conversation.cursor] or speaker
 cls()
 draw_station(35+#conversation.spoken)
 draw_face(faces.sam,faces.sam.x,faces.sam.y,conversation.voice)
 draw_selves(lit,lit)
 local name=speaker.name
 if (speaker.wall and speaker~=conversation.voice) name..=", unheard"
 print(name,4,51,speaker.colour)
 draw_dialogue(conversation.talk,4,58)
 if conversation.choosing then
  print("⬅️➡️ who answers? 🅾️",46,51,blink(1) and 7 or 6)
  rect(lit.x-1,lit.y-1,lit.x+40,lit.y+40,lit.colour)
 end
end
