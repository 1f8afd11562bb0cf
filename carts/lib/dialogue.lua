-- dialogue: typewriter text with choices. include text.lua first.
--
-- a script is {lines={...},options={...}}. typing stops at each $ to
-- offer the next list of options, and ^ turns the highlight on or off.
-- docs/dialogue.md has an example and every setting.

-- frames for which a new menu ignores 🅾️, so that a player who is
-- hurrying the text along does not choose by accident.
local menu_guard=6

local function letter_width(letter)
 if (letter=="$" or letter=="^") return 0
 return ord(letter)<128 and 4 or 8
end

function dialogue_width(s)
 local width=0
 for i=1,#s do
  width+=letter_width(s[i])
 end
 return width
end

local function set_text(talk,text)
 talk.text,talk.rows=text,wrap(text,talk.width,dialogue_width)
end

local function start_line(talk,number)
 talk.line,talk.typed,talk.waited=number,0,0
 set_text(talk,talk.script.lines[number])
end

-- replaces the $ that typing has reached with one of its options.
local function fill_mark(talk,pick)
 talk.mark+=1
 talk.picks[talk.mark]=pick
 talk.menu,talk.waited=nil,0
 set_text(talk,sub(talk.text,1,talk.typed)
  .."^"..talk.script.options[talk.mark][pick].."^"
  ..sub(talk.text,talk.typed+2))
end

-- a menu lists option numbers, in the order in which they are shown.
local function open_menu(talk)
 talk.menu,talk.cursor={},1
 for pick=1,#talk.script.options[talk.mark+1] do
  add(talk.menu,pick,talk.shuffle and 1+rnd(pick)\1 or pick)
 end
end

function dialogue_typing(talk)
 return not talk.menu and talk.typed<#talk.text
end

-- types up to the next visible letter, which it returns, or to a menu.
local function type_letter(talk)
 while dialogue_typing(talk) do
  local letter=talk.text[talk.typed+1]
  if letter~="$" then
   talk.typed+=1
   if (letter~="^") return letter
  elseif talk.picks[talk.mark+1] then
   fill_mark(talk,talk.picks[talk.mark+1])
  else
   open_menu(talk)
  end
 end
end

local function notify(listener,...)
 if (listener) listener(...)
end

local function update_menu(talk,pressed)
 local move=tonum(btnp(⬇️))-tonum(btnp(⬆️))
 if move~=0 then
  talk.cursor=(talk.cursor+move-1)%#talk.menu+1
  notify(talk.on_move)
 end
 if pressed and talk.waited>menu_guard then
  local pick=talk.menu[talk.cursor]
  fill_mark(talk,pick)
  notify(talk.on_pick,pick,talk.mark)
 end
end

function new_dialogue(script,settings)
 local talk={
  script=script,mark=0,picks={},
  width=120,colour=7,highlight=14,glyph_colours={}
 }
 for name,value in pairs(settings or {}) do
  talk[name]=value
 end
 start_line(talk,1)
 return talk
end

function update_dialogue(talk)
 if (talk.done) return
 local pressed=btnp(🅾️) and not talk.deaf
 if dialogue_typing(talk) then
  local letter=type_letter(talk)
  if (letter) notify(talk.on_letter,letter)
  while pressed and type_letter(talk) do end
  return
 end
 talk.waited=min(talk.waited+1,32766)
 if talk.menu then
  update_menu(talk,pressed)
 elseif pressed or talk.waited==talk.pause then
  if talk.line<#talk.script.lines then
   start_line(talk,talk.line+1)
  else
   talk.done=true
  end
 end
end

-- draws what has been typed so far, 7 pixels a row.
function draw_dialogue(talk,left,y)
 local remaining,lit=talk.typed,false
 for row in all(talk.rows) do
  local x=left
  for i=1,min(#row,remaining) do
   local letter=row[i]
   if letter=="^" then
    lit=not lit
   else
    print(letter,x,y,talk.glyph_colours[letter]
     or lit and talk.highlight or talk.colour)
    x+=letter_width(letter)
   end
  end
  -- wrapping took one space from the end of the row.
  remaining-=#row+1
  y+=7
 end
end

-- draws the options on offer, if any, with the chosen one highlighted.
function draw_options(talk,x,y)
 for i,pick in ipairs(talk.menu or {}) do
  local chosen=i==talk.cursor
  print((chosen and "> " or "  ")..talk.script.options[talk.mark+1][pick],
   x,y+i*7-7,chosen and talk.highlight or talk.colour)
 end
end
