-- types out every line of a script, and checks that it stays in its box.
local function expect_fit(script,picks,width,rows)
 local talk=new_dialogue(script,{picks=picks,width=width,pause=1})
 while not talk.done do
  if talk.text[talk.typed+1]=="$" then
   local before=sub(talk.text,1,talk.typed-1)
   assert(#wrap(before,width,dialogue_width)<box_rows,"under the menu: "..before)
  end
  update_dialogue(talk)
  assert(not talk.menu,"a mark was left open: "..talk.text)
  assert(#talk.rows<=rows,"too many rows: "..talk.text)
  if not dialogue_typing(talk) then
   for row in all(talk.rows) do
    assert(dialogue_width(row)<=width,"too wide: "..row)
   end
   assert(#split(talk.text,"^")%2==1,"a highlight is left on: "..talk.text)
  end
 end
 return talk
end

local function marks_in(words)
 return #split(words,"$")-1
end

local function pick_everywhere(pick)
 for item in all(exhibits) do
  item.picks={}
  for mark=1,#item.options do
   add(item.picks,pick)
  end
 end
end

test("six speeches have 9 lines and 6 to 8 marks of 3 options",function()
 expect(#exhibits,6)
 for item in all(exhibits) do
  local marks=0
  for words in all(item.lines) do
   marks+=marks_in(words)
  end
  expect(#item.lines,9,item.name)
  expect(#item.options,mid(6,marks,8),item.name)
  for options in all(item.options) do
   expect(#options,3,options[1])
  end
 end
end)

test("every option of every mark fits the menu",function()
 for item in all(exhibits) do
  for options in all(item.options) do
   for option in all(options) do
    assert(dialogue_width("> "..option)<=box_width,option)
   end
  end
 end
end)

test("every mix of options fits the speech box",function()
 for item in all(exhibits) do
  local before=0
  for words in all(item.lines) do
   local marks=marks_in(words)
   local script={lines={words},options={unpack(item.options,before+1,before+marks)}}
   for mix=0,3^marks-1 do
    local picks={}
    for mark=0,marks-1 do
     add(picks,mix\3^mark%3+1)
    end
    expect(expect_fit(script,picks,box_width,box_rows).mark,marks)
   end
   before+=marks
  end
 end
end)

test("everything that the boss says fits",function()
 expect_fit(briefing,{},98,3)
 for done=0,#exhibits-1 do
  expect_fit({lines={nags[done]}},{},box_width,2)
 end
 for pick=truth,whopper do
  pick_everywhere(pick)
  local script,picks=review_script()
  expect(expect_fit(script,picks,box_width,box_rows).mark,#exhibits)
 end
 for ending in all(endings) do
  expect_fit({lines=ending},{},box_width,box_rows)
  assert(#wrap(ending.story,112)<=2,ending.story)
 end
end)

test("the ending follows what was mostly said",function()
 for pick=truth,whopper do
  pick_everywhere(pick)
  expect(verdict(),pick)
 end
 for number,item in ipairs(exhibits) do
  for mark=1,#item.picks do
   item.picks[mark]=number%3+1
  end
 end
 expect(endings[verdict()].rank,"the natural")
end)

test("the boss quotes your own words",function()
 pick_everywhere(whopper)
 set_scene(review)
 while review.speech.line<2 or dialogue_typing(review.speech) do
  press("o")
 end
 expect(review.speech.text,"you said that we found the sword in ^the previous guide^.")
end)
