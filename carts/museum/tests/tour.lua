-- gives the speech on show, taking whichever option comes first.
local function finish_speech()
 for tries=1,300 do
  if (scene~=hall) press("o")
 end
 expect(scene==hall,true)
 step(wipe_frames)
end

test("a recorded tour runs from the title to the front page",function()
 replay("legend.input")
 assert(scene==front_page,"the tour did not end")
 expect((tally()),{6,6,30})
 expect(endings[verdict()].rank,"the legend")
 expect(endings_seen(),1)
 expect_screen("paper")
end)

test("the wipe takes a second and changes scene half way",function()
 wipe_to(hall)
 step(14)
 assert(scene==title)
 step()
 assert(scene==hall)
 expect({pget(0,64),pget(127,64)},{0,0})
 step(15)
 expect(wiping(),false)
end)

test("the group follows five frames behind, and only while moving",function()
 set_scene(hall)
 for i=1,3 do
  press("right")
  step(4)
 end
 step(60)
 expect(guide.x,68)
 for i,member in ipairs(group) do
  expect({member.x,member.y},{68-i*trail_length*walk_speed,72})
 end
end)

test("walls and plinths stop the guide",function()
 set_scene(hall)
 guide.x,guide.to_x=60,60
 hold("up")
 step(60)
 expect({guide.x,guide.y},{60,64})
 assert(within_reach()==exhibits[2])
 hold("left")
 step(60)
 expect(guide.x,4)
end)

test("only the guide is red",function()
 for i=1,300 do
  assert(new_person(0,0).colour~=guide.colour)
 end
end)

test("a speech is saved, played back, and forgotten by a new tour",function()
 set_scene(exhibit,exhibits[3])
 finish_speech()
 local picks={unpack(exhibits[3].picks)}
 exhibits[3].picks=nil
 load_tour()
 expect(exhibits[3].picks,picks)
 set_scene(exhibit,exhibits[3])
 step(1500)
 expect({exhibit.speech.done,exhibit.speech.picks},{true,picks})
 set_scene(title)
 press("x")
 press("o")
 load_tour()
 expect(exhibits_done(),0)
end)

test("the whole speech is shown after the applause",function()
 local item=exhibits[5]
 set_scene(exhibit,item)
 while scene==exhibit do
  press("o")
 end
 step(wipe_frames)
 assert(scene==transcript and frame_cpu()<1)
 local shown=transcript.speech.text.."\n\n"
 for page=2,3 do
  press("o")
  expect(dialogue_typing(transcript.speech),false)
  shown..=transcript.speech.text.."\n\n"
 end
 local spoken,talk="",new_dialogue(item,{picks=item.picks,pause=2})
 while not talk.done do
  update_dialogue(talk)
  if (talk.waited==1) spoken..=talk.text.."\n\n"
 end
 expect(shown,spoken)
end)

test("the hall sends you to the boss, even from beside the last exhibit",function()
 for item in all(exhibits) do item.picks={} end
 set_scene(hall)
 guide.y,guide.to_y,guide.x,guide.to_x=64,64,28,28
 assert(within_reach()==exhibits[1])
 step()
 expect_screen("hall")
end)

test("a cheer has a plain ground, as a terminal drops outlines",function()
 set_scene(exhibit,exhibits[1])
 while not shouts[1] do
  press("o")
 end
 local shout=shouts[1]
 shout.words="-   -"
 step()
 expect(pget(shout.x,shout.y+2),0)
end)

test("random buttons leave a tour that can still be finished",function()
 for round=1,5 do
  mash(20000,round)
 end
 hold()
 -- wherever that left us, 🅾️ alone leads back to the hall.
 for tries=1,400 do
  if (scene~=hall or wiping()) press("o")
 end
 assert(scene==hall,"stuck")
 for item in all(exhibits) do
  set_scene(exhibit,item)
  finish_speech()
 end
 expect(exhibits_done(),6)
end)
