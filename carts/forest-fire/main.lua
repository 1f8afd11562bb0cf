-- forest fire
-- by the fantasy-console developers
-- a cooperative board game, after the published one of the same name.
-- the words, art, music and code are ours.

#include rules.lua
#include hint.lua
#include deadlines.lua

#include ../lib/scenes.lua
#include ../lib/text.lua
#include ../lib/particles.lua
#include data.lua
#include saves.lua
#include scenery.lua
#include board.lua
#include prompts.lua
#include turns.lua
#include play.lua
#include menus.lua

function _init()
 load_progress()
 menuitem(1,"back to camp",function() wipe_to(camp) end)
 set_scene(title)
end

function _update()
 update_scene()
 update_particles()
end

function _draw()
 -- hidden colours: ink, and two greens.
 pal({[1]=129,[5]=131,[11]=139},1)
 draw_scene()
end
