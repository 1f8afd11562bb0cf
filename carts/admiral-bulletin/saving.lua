-- a story takes an evening, so it is saved after every move. it fits the
-- 256 bytes of cart data, in this order:
--
--  5 words   players, chapter (0 for no story), turn, counters, seed
--  6 bytes   awarded counters
--  9 bytes   each chapter's place, or 0
--  46 bytes  1 for each event, then character, that was removed
--  5 words   for each place: minus its number in the list, or a typed name

local fields=split("players,chapter,turn,counters,seed")

-- what a name can be spelt with: 32 letters, so that 3 fit in a word.
alphabet=" abcdefghijklmnopqrstuvwxyz'-.,!"

function letter_number(letter)
 for i=1,#alphabet do
  if (alphabet[i]==letter) return i-1
 end
end

-- a place that a player typed is seen from the airship.
function typed_place(name)
 return {name,6,#name%4+1}
end

local address

local function write(value,size)
 if (size==2) poke2(address,value) else poke(address,value)
 address+=size or 1
end

local function read(size)
 address+=size or 1
 return size==2 and peek2(address-2) or peek(address-1)
end

local function write_place(place)
 local words={0,0,0,0,0}
 for i=0,name_length-1 do
  words[i\3+1]+=(letter_number(place[1][i+1]) or 0)<<i%3*5
 end
 for number,listed in ipairs(places) do
  if (listed==place) words[1]=-number
 end
 for word in all(words) do
  write(word,2)
 end
end

local function read_place()
 local words,name,length={},"",0
 for i=1,5 do
  words[i]=read(2)
 end
 if (words[1]<0) return places[-words[1]]
 for i=0,name_length-1 do
  local letter=words[i\3+1]>>i%3*5&31
  name..=alphabet[letter+1]
  if (letter>0) length=i+1
 end
 return typed_place(sub(name,1,length))
end

function save_story()
 address=0x5e00
 for field in all(fields) do
  write(story[field],2)
 end
 foreach(story.awards,write)
 for chapter=1,#chapters do
  write(story.settings[chapter] or 0)
 end
 for card=1,#events do
  write(tonum(story.removed.events[card]==true))
 end
 for card=1,#characters do
  write(tonum(story.removed.characters[card]==true))
 end
 foreach(story.places,write_place)
end

-- the chapter that an unfinished story has reached, or nil.
function saved_chapter()
 local chapter=peek2(0x5e02)
 if (chapters[chapter]) return chapter
end

function load_story()
 new_story()
 address=0x5e00
 for field in all(fields) do
  story[field]=read(2)
 end
 for player=1,#seats do
  story.awards[player]=read()
 end
 for chapter=1,#chapters do
  local place=read()
  if (place>0) story.settings[chapter]=place
 end
 for card=1,#events do
  story.removed.events[card]=read()>0
 end
 for card=1,#characters do
  story.removed.characters[card]=read()>0
 end
 for i=1,story.players*places_each do
  add(story.places,read_place())
 end
 local reached=story.chapter
 story.chapter=0
 shuffle_decks()
 for chapter=1,reached do
  deal_chapter()
 end
end
