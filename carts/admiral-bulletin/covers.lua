-- the title, the rule book and the end.

title,rule_book,the_end={},{},{}

-- the frame of a silent film's title card, with a flickering scratch.
function draw_title_card()
 cls()
 local scratch=(time()\.2*53)%128
 line(scratch,0,scratch,127,1)
 for inset=0,2 do
  rect(4+inset*4,12-inset*4,123-inset*4,115+inset*4,inset==1 and 9 or 4)
 end
end

function title.enter()
 music(tunes.march,0,7)
 title.cursor,title.entries=1,{"a new story","how to play"}
 if (saved_chapter()) add(title.entries,"go on with chapter "..saved_chapter(),1)
end

function title.update()
 title.cursor=steer(title.cursor,#title.entries,⬆️,⬇️)
 if (not pressed(🅾️)) return
 local from_last=#title.entries-title.cursor
 if from_last==0 then
  set_scene(rule_book,title)
 elseif from_last==1 then
  set_scene(seating)
 else
  load_story()
  music(-1,500)
  wipe_to(setting() and telling or opening)
 end
end

function title.draw()
 cls(1)
 draw_postcard({"",6,1},0,68)
 print_heading("\^w\^tadmiral",5,7)
 print_heading("\^w\^tbulletin",19,10)
 draw_portrait(1,0,36,2)
 draw_portrait(2,96,36,2)
 rectfill(0,68,127,69,9)
 print_centred("tell a pulp adventure aloud,",73,7)
 print_centred("a breath at a time. 2-6 play",80,7)
 draw_list(title.entries,title.cursor,91,3,9)
 draw_hint("⬆️⬇️ and 🅾️ choose")
end

function rule_book.enter(back_to)
 rule_book.page,rule_book.back_to=1,back_to
end

function rule_book.update()
 if (pressed(🅾️,sounds.card)) rule_book.page+=1
 if (pressed(❎) or rule_book.page>#rules) set_scene(rule_book.back_to)
end

function rule_book.draw()
 local page=rule_book.page
 draw_title_card()
 draw_portrait(page%2+1,48,14+tonum(blink(1)),2)
 for i,row in ipairs(wrap(rules[page],96)) do
  print_centred(row,48+i*8,7)
 end
 print_centred(page.."/"..#rules.." 🅾️",104,9)
end

function the_end.enter()
 save_story()
 music(tunes.finale,0,7)
end

function the_end.update()
 if (scene_frames>30 and pressed(🅾️)) wipe_to(title)
end

-- the cast take their bows, over the places that the story went.
function the_end.draw()
 local turn=scene_frames\75
 local chapter=turn%#chapters+1
 local place=chapters[chapter].place or story.places[story.settings[chapter]]
 cls()
 draw_postcard(place,0,70)
 print_heading("\^w\^tthe end",8,7)
 print_heading(place[1],24,15)
 draw_character(story.cast[turn%#story.cast+1],74)
 draw_hint("the admiral will return!  🅾️")
end
