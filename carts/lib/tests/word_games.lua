-- helpers and tests for all three word games. each game's tests include this.

local function run_until(ready,what)
 for frame=1,600 do
  if (ready()) return
  step()
 end
 assert(false,"stuck, waiting for "..what)
end

local function start_playing()
 press"o"
 run_until(function() return scene==playing and not wiping() end,"the first round")
end

local function await_picker(find)
 run_until(function() return find() and find().active end,"a picker")
 return find()
end

-- pad is "" or "2:".
local function choose(picker,part,pad)
 for i=1,4 do
  if (picker.parts[picker.cursor]~=part) press(pad.."down")
 end
 press(pad.."o")
end

local function wrong_part(picker)
 return picker.parts[picker.parts[1]==picker.answer and 2 or 1]
end

local function words_done()
 local done=0
 for slot=1,24 do done+=min(dget(slot),1) end
 return done
end

test("there are 24 different words, and they get harder",function()
 local seen,last_letters={},0
 for each in all(levels) do
  expect(#each.words,6)
  local letters=each.choices*6
  for word in all(each.words) do
   assert(word_parts[word] and pictures[word] and not seen[word],word)
   seen[word]=true
   letters+=#word
  end
  assert(letters>last_letters,each.name)
  last_letters=letters
 end
 expect(#levels,4)
end)

test("every part fits its tile",function()
 for word in pairs(word_parts) do
  for side=1,2 do
   for part in all(parts_of(word,side)) do assert(half_width(part)<=17,part) end
  end
 end
end)

test("the title",function()
 step(20)
 expect_screen"title"
end)

-- one player for two levels and then two, with mistakes in two words.
test("a recorded game reaches the ending",function()
 replay"win.input"
 expect(scene,ending)
 expect(words_done(),24)
 expect(ending.stars,22)
 press"o"
 step(wipe_frames)
 expect(scene,title)
 expect(title.open_levels,4)
end)

test("a saved game carries on at its next word",function()
 for slot=1,8 do dset(slot,1) end
 set_scene(title)
 press"right"
 expect(level.number,1,"level 3 is not open yet")
 press"left"
 start_playing()
 expect(round.word,levels[2].words[3])
end)

test("100,000 ticks of random buttons finish the game, and leave it playable",function()
 for seed=1,4 do mash(25000,seed) end
 expect(words_done(),24)
 local before=round
 for seed=5,14 do
  if (round==before) mash(3000,seed)
 end
 assert(round~=before,"stuck")
end)
