-- boids
-- by the fantasy-console developers
-- a flock at sunset, steered by three urges and a fear. tune them, or be the
-- hawk. the urges are craig reynolds's, and the design comes from a published
-- project of the same name. the words, art, music and code are ours.

#include ../lib/scenes.lua
#include ../lib/text.lua
#include ../lib/particles.lua
#include flock.lua
#include sky.lua
#include scenes.lua

function _init()
 cartdata"fantasy_console_boids"
 new_flock()
 music(0)
 set_scene(title)
end

function _update()
 update_scene()
 update_particles()
end

function _draw()
 use_sunset_palette()
 draw_scene()
end
