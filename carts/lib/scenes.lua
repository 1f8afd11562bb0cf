-- scenes: shows one scene at a time, with a cut or a wipe between them.
--
-- a scene is a table with update(), draw() and, if it likes, enter(...):
--
--  function _init() set_scene(title) end
--  _update,_draw=update_scene,draw_scene
--
-- `scene` is the one on show, and `scene_frames` counts its updates.

-- the length of a wipe: one second at 30 frames a second.
wipe_frames=30

local wipe

-- cuts to a scene at once. further arguments go to its enter().
function set_scene(next_scene,...)
 scene,scene_frames=next_scene,0
 if (scene.enter) scene.enter(...)
end

-- the same, under a black curtain that crosses from right to left.
-- no scene is updated until it has passed.
function wipe_to(next_scene,...)
 wipe={frame=0,scene=next_scene,args=pack(...)}
end

function wiping()
 return wipe~=nil
end

-- true for half of every `period` seconds, for prompts that flash.
function blink(period)
 return time()%period<period/2
end

function update_scene()
 if wipe then
  wipe.frame+=1
  if wipe.frame==wipe_frames\2 then
   set_scene(wipe.scene,unpack(wipe.args,1,wipe.args.n))
  end
  if (wipe.frame>=wipe_frames) wipe=nil
 else
  -- stop counting before the number wraps round and turns negative.
  scene_frames=min(scene_frames+1,32766)
  scene.update()
 end
end

function draw_scene()
 scene.draw()
 if wipe then
  local left=128-256*wipe.frame/wipe_frames
  camera()
  rectfill(left,0,left+127,127,0)
 end
end
