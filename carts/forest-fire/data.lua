-- words, sprites and sounds.

-- turns "a=1,b=2" into {a=1,b=2}, to save tokens.
local function numbers(list)
 local named={}
 for entry in all(split(list)) do
  local name,number=unpack(split(entry,"="))
  named[name]=number
 end
 return named
end

sprites=numbers"full_plane=6,pine=8,parachute=14,flame=32,firebreak=38,stump=40,cloud=42,deer=44,rabbit=46,spray=64,swap=66,hint=68,undo=70,rest=72,dice=74,star=76,walk=78"
local sounds=numbers"blip=0,choose=1,back=2,nope=3,step=4,spray=5,ignite=6,dice=7,jump=8,drop=9,refill=10,dig=11,out=12,hint=13,bell=14,hiss=15,rest=1"
local tunes=numbers"title=0,play=8,won=16,lost=20"

coat_names,coats,shadows=split"\fcblue,\fayellow,\fepink,white,\fdpurple,\f8red",split"12,10,14,7,13,8",split"13,4,2,13,2,2"

-- a role's lesson has three pages: the real job, a mime and the rule.
roles={
 {
  name="hotshot",
  "hotshots hike deep into the forest. they dig, chop and spray to stop a wildfire.",
  "hold your hose tight with both hands. whoosh!",
  "you get 2 moves. walk a square, or spray any fire that touches you.",
 },{
  name="smoke jumper",
  "smoke jumpers leap from planes, to reach fires that are far from any road.",
  "grab the straps of your parachute. now float!",
  "jump anywhere from the path, or from next to it. move before you spray again.",
 },{
  name="pilot",
  "pilots scoop water from a lake, fly in low and drop it on the flames.",
  "make your hand a plane, and fly it. nyoom!",
  "one turn fills your tanks. the next puts out 3 squares in a line.",
 },
}

endings={
 won="the fire is out, and the animals are coming home.",
 late="time ran out. but rain is here, and new trees will grow.",
 burnt="it all burnt. but rain is here, and new trees will grow.",
 out="everyone was flown to safety. new trees will grow.",
}

-- the rows of the options page. an option is kept as a place in its list.
option_rows={
 {key="players",label="players",values=split"1,2,3,4,5,6",help="the crew is shared out"},
 {key="own_pads",label="pads",values=split"share one,one each",help="pass one pad, or bring more"},
 {key="pieces",label="crew",values=split"4,5,6",help="more friends, and more fire"},
 {key="difficulty",label="fire",values=split"easy,normal,hard",help="hard has no firebreaks"},
 {key="deadline",label="deadline",values=split"on,off",help="be done by the last round"},
 {key="showers",label="rain",values=split"on,off",help="showers help a slow crew"},
}

function sound(name)
 sfx(sounds[name],3)
end

local tune_playing
function play_tune(name)
 if (name~=tune_playing) music(tunes[name],0,7)
 tune_playing=name
end

function square_name(square)
 if (not on_board(square)) return "the path"
 return square%8 ..chr(96+square\8)
end
