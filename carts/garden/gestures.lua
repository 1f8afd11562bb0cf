-- the hand and its gestures. arrow keys and mouse drags both make strokes:
--
--  wiggle at the soil: seeds    stroke down: rain
--  wiggle in the sky: a cloud   stroke up: growth

local wiggle_frames=15  -- the most between a wiggle's two strokes
local stroke_pixels=12  -- how far a drag must go to be a stroke
local horizon=56        -- the mouse is in the sky above this

function reset_hand()
 hand={bed=3,high=false,x=bed_x(3),y=84,since=wiggle_frames,pose=0}
end

-- takes a stroke made over a bed. returns the gesture, if it completes one.
local function stroke(direction,bed)
 local returning=hand.last==direction^^1 and hand.since<wiggle_frames
 local start=hand.start
 hand.last,hand.since,hand.start=direction,0,bed
 if (direction==⬆️) return "grow",bed
 if (direction==⬇️) return "rain",bed
 if returning then
  hand.last=nil
  return hand.high and "cloud" or "sow",start
 end
end

local function read_buttons()
 if (btnp(🅾️)) return "pick",hand.bed
 for direction=⬅️,⬇️ do
  if btnp(direction) then
   local gesture,bed=stroke(direction,hand.bed)
   hand.pointing=false
   if direction>=⬆️ then
    hand.high=direction==⬆️
   else
    hand.bed=bed or mid(1,hand.bed+direction*2-1,bed_count)
   end
   return gesture,bed
  end
 end
end

-- a drag is cut into strokes. it acts on the bed where it began.
local function read_drag(drag,x,y)
 local dx,dy=x-drag.x,y-drag.y
 if (max(abs(dx),abs(dy))<stroke_pixels) return
 local direction=abs(dx)>abs(dy) and tonum(dx>0) or ⬆️+tonum(dy>0)
 drag.x,drag.y=x,y
 if direction==drag.direction then
  hand.since=0
 else
  drag.direction=direction
  return stroke(direction,drag.bed)
 end
end

local function read_mouse()
 local x,y,down,drag=stat(32),stat(33),stat(34)&1>0,hand.drag
 local moved=hand.mouse_x and (x~=hand.mouse_x or y~=hand.mouse_y)
 if (moved or down) hand.pointing=true
 hand.mouse_x,hand.mouse_y=x,y
 if hand.pointing and not drag then
  hand.bed,hand.high=mid(1,(x+16)\20,bed_count),y<horizon
 end
 if not down then
  hand.drag=nil
  if (drag and not drag.direction) return "pick",drag.bed
 elseif drag then
  return read_drag(drag,x,y)
 else
  hand.drag,hand.last={x=x,y=y,bed=hand.bed},nil
 end
end

-- moves the hand. returns this frame's gesture and its bed, if there is one.
function update_hand()
 hand.since=min(hand.since+1,wiggle_frames)
 hand.pose=max(hand.pose-1)
 local gesture,bed=read_mouse()
 if (not gesture) gesture,bed=read_buttons()
 if (gesture) hand.pose=8
 local x,y=bed_x(hand.bed)+7,hand.high and 34 or 103
 if (hand.pointing) x,y=hand.mouse_x,hand.mouse_y
 hand.x+=(x-hand.x)/2
 hand.y+=(y-hand.y)/2
 return gesture,bed
end
