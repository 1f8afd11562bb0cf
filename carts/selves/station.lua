-- the platform at dusk, in the top 50 rows of the screen.

-- the train's x is off to the right until it is called in.
train={}

function reset_train()
 train.x,train.speed,train.state=140,0,"away"
end

function move_train(state)
 train.state=state
 sfx(sounds.train)
end

function update_train()
 if train.state=="arriving" then
  train.x+=(-20-train.x)/20
 elseif train.state=="leaving" and train.x>-200 then
  train.speed+=.04
  train.x-=train.speed
 end
end

local function draw_train(passenger)
 local x=train.x\1
 rectfill(x+3,12,x+166,14,6)
 rectfill(x,15,x+169,46,2)
 rectfill(x,37,x+169,38,9)
 for left=x+8,x+150,26 do
  rectfill(left,18,left+19,33,10)
  rectfill(left,31,left+19,33,9)
 end
 if (passenger) sspr(40,40,16,16,x+88,18)
end

local function draw_town()
 for band,colour in ipairs({1,2,14,11,15}) do
  rectfill(0,({0,19,27,33,38})[band],127,49,colour)
 end
 for house=0,10 do
  local x,y=house*12,31+house*house%7
  rectfill(x,y,x+11,49,5)
  rectfill(x+2,y-3,x+4,y,5)
  if (house%3>0) rectfill(x+6,y+3,x+7,y+4,9)
 end
end

-- minute is the time on the station clock, after six.
function draw_station(minute,passenger)
 clip(0,0,128,50)
 draw_town()
 for drop=1,22 do
  local fall=(time()*70+drop*drop*drop%53)%56
  local x=drop*6.3-fall/4
  line(x,fall-3,x-1,fall,13)
 end
 draw_train(passenger)
 rectfill(0,45,127,49,1)
 line(0,45,127,45,13)
 for x=0,120,8 do
  sspr(56,40,8,8,x,0)
 end
 sspr(64,40,16,48,8,2)
 sspr(80,40,16,16,108,34)
 rectfill(99,8,121,16,0)
 rect(98,7,122,17,13)
 print("18:"..minute,101,10,9)
 clip()
end
