-- the longer words, the demonstrations and the deadlines. the cart reads them
-- from assets.p8, so after an edit run: tools/pack-words.sh carts/forest-fire 6
-- in a remix, include this file in main.lua instead, and give read_passages
-- `written_words`.
--
-- a page of a demonstration is commands|caption. see demo.lua.
-- a line of the deadlines is a crew (hotshots, smoke jumpers, pilots), then
-- deadline/showers for easy, normal and hard, from tools/forest-fire/tune.lua.

written_words=[[
hotshot
hotshots hike deep into the forest. they dig, chop and spray to stop a wildfire.
hold your hose tight with both hands. whoosh!
walk, or spray any fire that touches you.

smoke jumper
smoke jumpers leap from planes, to reach fires that are far from any road.
grab the straps of your parachute. now float!
jump in from the path. move before you spray again.

pilot
pilots scoop water from a lake, fly in low and drop it on the flames.
make your hand a plane, and fly it. nyoom!
fill up. next turn, put out 3 squares in a line.

fire demo
roll:23|two dice pick a square. it catches fire!
roll:43|two fires with one gap? the square between catches, too!
roll:65|it spreads on a slant, too.
clear fire:23 dig:33 roll:43|a firebreak is bare earth. it never burns.
join:13:1 step:23 end|end a round in the fire, and you are out. be careful!
join:54:1 spray:43 step:44 end step:34 spray:23|put out every fire, and you all win together!

hotshot demo
fire:22 fire:24 fire:44 join:03:1 step:13 spray:22|a hotshot has 2 moves a turn. walk a square, or spray.
end step:23 step:33 end spray:24 spray:44|you can spray all 8 squares around you.

smoke jumper demo
fire:42 fire:44 join:03:2 jump:53 spray:42|on the path, or next to it, you can jump to any square.
end step:54 spray:44|only one spray from a square! move, and then spray again.

pilot demo
fire:22 fire:33 fire:44 fire:52 join:00:3 refill|a pilot takes one turn to fill the tanks.
end drop:33|next turn, they put out 3 squares in any straight line.

won
the fire is out, and the animals are coming home.

late
time ran out. but rain is here, and new trees will grow.

burnt
it all burnt. but rain is here, and new trees will grow.

out
everyone was flown to safety. new trees will grow.

spray
spray this fire

step
walk in. careful!

jump
jump here

hint
hint: show us a good move

swap
swap: let a friend go first

undo
undo: take back a move

rest
rest: end my turn

options
players|players|1,2,3,4,5,6|how many of you are there?
own_pads|pads|share one,one each|pass one pad, or bring more
pieces|crew|4,5,6|a bigger crew gets more fire
difficulty|fire|easy,normal,hard|hard has no firebreaks
deadline|deadline|on,off|be done by the last round
showers|rain|on,off|showers help a slow crew

deadlines
400 15/0 14/0 13/0
310 11/0 10/0 12/0
301 11/0 10/0 11/0
220 13/0 14/0 6/1
211 12/0 13/0 15/0
202 10/0 11/0 12/0
130 8/1 7/1 8/1
121 7/1 6/1 7/1
112 7/1 6/1 6/1
103 12/0 12/0 14/0
040 11/1 11/1 15/1
031 9/1 9/1 10/1
022 8/1 8/1 9/1
013 8/1 6/1 6/1
004 14/0 14/0 14/0
500 11/0 9/0 10/0
410 8/0 7/0 9/0
401 8/0 7/0 8/0
320 8/0 8/0 12/0
311 8/0 8/0 11/0
302 8/0 7/0 9/0
230 11/0 11/0 7/1
221 10/0 10/0 6/1
212 9/0 8/0 14/0
203 8/0 6/0 8/0
140 8/1 7/1 11/1
131 14/0 7/1 9/1
122 13/0 13/0 7/1
113 10/0 10/0 6/1
104 8/0 6/0 10/0
050 11/1 12/1 6/2
041 9/1 9/1 5/2
032 8/1 7/1 10/1
023 7/1 7/1 8/1
014 12/0 12/0 6/1
005 8/0 6/0 10/0
600 9/0 8/0 9/0
510 6/0 7/0 8/0
501 6/0 6/0 7/0
420 6/0 7/0 9/0
411 6/0 6/0 8/0
402 6/0 6/0 7/0
330 7/0 8/0 13/0
321 7/0 7/0 11/0
312 6/0 6/0 9/0
303 5/0 6/0 6/0
240 8/0 12/0 9/1
231 8/0 10/0 8/1
222 7/0 8/0 14/0
213 6/0 7/0 10/0
204 5/0 6/0 6/0
150 13/0 8/1 15/1
141 10/0 7/1 11/1
132 9/0 13/0 9/1
123 8/0 10/0 7/1
114 6/0 8/0 12/0
105 4/0 6/0 6/0
060 9/1 15/1 8/2
051 8/1 11/1 7/2
042 15/0 8/1 15/1
033 10/0 7/1 10/1
024 8/0 12/0 8/1
015 6/0 8/0 12/0
006 4/0 6/0 6/0
]]
