-- story
-- by you
-- a short tale with choices.

---@diagnostic disable
#include ../../lib/text.lua
#include ../../lib/dialogue.lua
---@diagnostic enable

-- face is a 16x16 sprite in sprites.png. ^ turns the highlight on and off,
-- and each $ offers the next list of options. the last choice made picks
-- from leads_to. a page that leads nowhere ends the story.
pages={
 bridge={
  face=0,
  lines={
   "a troll climbs out from under the bridge. ^halt!^ it says.",
   "you decide to $."
  },
  options={{"ask what it wants","run for it"}},
  leads_to={"riddle","river"}
 },
 riddle={
  face=0,
  lines={
   "a ^riddle^, of course. what has a mouth, but never eats?",
   "you think hard, and say: $."
  },
  options={{"a troll on a diet","a river","a cave"}},
  leads_to={"river","across","across"}
 },
 river={
  face=2,
  lines={"a moment later you are in the ^river^. a fish looks at you with pity."}
 },
 across={
  face=4,
  lines={"^that will do^, it sighs. you cross with dry feet, and are home for tea."}
 }
}

function turn_to(name)
 page=pages[name]
 talk=new_dialogue(page,{
  width=116,
  on_letter=function() sfx(0) end,
  on_pick=function() sfx(1) end
 })
end

function _init()
 turn_to("bridge")
end

function _update()
 if not talk.done then
  update_dialogue(talk)
  if talk.done and page.leads_to then
   turn_to(page.leads_to[talk.picks[#talk.picks]])
  end
 elseif btnp(🅾️) then
  _init()
 end
end

function _draw()
 local bob=dialogue_typing(talk) and flr(time()*8)%2 or 0
 cls(1)
 circfill(64,34,30,13)
 sspr(page.face*8,0,16,16,40,10+bob,48,48)
 rectfill(2,68,125,125,0)
 rect(2,68,125,125,6)
 if talk.done then
  print_centred("the end",88,7)
  print_centred("🅾️ starts again",102,6)
 else
  draw_dialogue(talk,6,72)
  draw_options(talk,6,96)
  if not dialogue_typing(talk) then print("🅾️",116,118,6) end
 end
end
