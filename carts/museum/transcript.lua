-- the guidebook: the whole of a finished speech, a paragraph to a line.

transcript={}

function transcript_script(item)
 local pages={}
 for number,words in ipairs(item.lines) do
  local page=ceil(number/3)
  pages[page]=pages[page] and pages[page].."\n\n"..words or words
 end
 return {lines=pages,options=item.options}
end

local function finish_page()
 while (dialogue_typing(transcript.speech)) update_dialogue(transcript.speech)
end

function transcript.enter(item)
 transcript.item=item
 transcript.speech=new_dialogue(transcript_script(item),
  {picks=item.picks,width=116,colour=1,highlight=8})
 finish_page()
end

function transcript.update()
 if (btnp(🅾️)) sfx(sounds.move)
 update_dialogue(transcript.speech)
 finish_page()
 if (transcript.speech.done or btnp(❎)) go_to(hall)
end

function transcript.draw()
 local item,speech=transcript.item,transcript.speech
 cls(7)
 rectfill(0,0,127,15,item.wall)
 draw_item(item,5,0,1)
 print(item.name,27,3,7)
 print("as told by the guide",27,9,15)
 draw_dialogue(speech,6,20)
 rectfill(0,117,127,127,item.wall)
 print_centred(speech.line<3 and "🅾️ turn the page" or "🅾️ back to the hall",121,7)
end
