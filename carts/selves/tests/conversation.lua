local function expect_fit(words,rows)
 for pick=1,3 do
  local talk=new_dialogue({lines={words},options=callback.options},{picks={pick}})
  while dialogue_typing(talk) do
   update_dialogue(talk)
  end
  assert(#talk.rows<=rows,"too long: "..talk.text)
 end
end

-- waits, touching nothing, until it is time to pick.
local function wait_for_question()
 for second=1,60 do
  if (conversation.choosing) return step(10)
  step(30)
 end
 assert(false,"no question came")
end

test("every line has a face and a mood, and fits",function()
 local speeches={unpack(endings)}
 for beat in all(beats) do
  for part in all(split("ask,was,am,will")) do
   add(speeches,beat[part])
   local first=parse_line(beat[part][1])
   assert(first==(faces[part] or faces.sam),"the wrong one starts: "..beat[part][1])
  end
 end
 for speech in all(speeches) do
  for text in all(speech) do
   local face,mood,words=parse_line(text)
   assert(face and mood and #split(text,":")==2,text)
   expect_fit(words,3)
  end
 end
 for ending in all(endings) do
  expect_fit(ending.epilogue,4)
 end
end)

test("who speaks decides the ending",function()
 for spoken,name in pairs({
  ["1111123"]="the same platform",["2222221"]="mind how you go",
  ["3133332"]="already goodbye",["2222331"]="the wrong train",
  ["1113332"]="ten phone calls",["1112223"]="lisbon",["1231231"]="all of us"
 }) do
  expect(endings[ending_for(split(spoken,""))].name,name,spoken)
 end
end)

test("it plays by itself between picks, and sam remembers",function()
 set_scene(conversation)
 for beat=1,6 do
  wait_for_question()
  press("right")
  press("o")
  assert(conversation.speaker==faces.will)
 end
 wait_for_question()
 expect(conversation.talk.rows[1],"i shall be thinking about ^your")
 press("o")
 step(600)
 assert(scene==epilogue)
 expect(epilogue.ending.name,"already goodbye")
end)

test("a recorded conversation runs from the title to an ending",function()
 replay("all-of-us.input")
 assert(scene==epilogue,"it did not end")
 expect(conversation.spoken,{2,1,3,1,2,3,2})
 expect({epilogue.ending.name,endings_seen()},{"all of us",1})
end)

test("random buttons reach ending after ending",function()
 for round=1,5 do
  mash(20000,round)
 end
 assert(endings_seen()>=4,"only "..endings_seen().." endings")
 hold()
 for tries=1,400 do
  if (scene~=epilogue) press("o")
 end
 assert(scene==epilogue,"stuck")
end)
