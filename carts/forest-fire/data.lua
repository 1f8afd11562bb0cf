-- words, sprites and sounds.

texts=read_passages(stored_text(0x1e80))

function lines_of(name)
 return split(texts[name],"\n")
end

-- turns "a=1,b=2" into {a=1,b=2}, to save tokens.
local function numbers(list)
 local named={}
 for entry in all(split(list)) do
  local name,number=unpack(split(entry,"="))
  named[name]=number
 end
 return named
end

sprites=numbers"tree=6,pine=8,flame=32,firebreak=38,stump=40,cloud=42,spray=64,swap=65,hint=66,undo=67,rest=68,dice=69,star=70,step=71,jump=72,spread=73,clock=74,drop=164,sprout=166,fire=204"
local sounds=numbers"blip=0,choose=1,back=2,nope=3,step=4,spray=5,ignite=6,dice=7,jump=8,drop=9,refill=10,dig=11,out=12,hint=13,bell=14,hiss=15,rest=1"
local tunes=numbers"title=0,play=8,won=16,lost=20"

role_names=split"hotshot,smoke jumper,pilot"
-- only fire is red, orange or yellow.
coat_names,coats=split"\fcblue,\fblime,\fepink,white,\fdpurple,\f4brown",split"12,11,14,7,13,4"

-- an option is kept as a place in its list of values.
option_rows={}
for row in all(lines_of"options") do
 local key,label,values,help=unpack(split(row,"|"))
 add(option_rows,{key=key,label=label,values=split(values),help=help})
end

-- the challenge's deadline and showers for a crew.
function house_rules(roles,difficulty)
 local crew=count(roles,hotshot)..count(roles,jumper)..count(roles,pilot)
 for entry in all(lines_of"deadlines") do
  local fields=split(entry," ",false)
  if (fields[1]==crew) return unpack(split(fields[difficulty+1],"/"))
 end
end

function sound(name)
 sfx(sounds[name],3)
end

local tune_playing
function play_tune(name)
 if (name~=tune_playing) music(tunes[name],0,7)
 tune_playing=name
end
