-- selves
-- by the fantasy-console developers
-- jo meets an ex after nineteen years, and who jo was, is and will be
-- take turns to answer. the design is from a published project of the same
-- name; these words, pictures, music and code are our own.
-- licence: mit

-- a line stays up for this many frames, and one more for each character.
reading_frames=30

sounds={move=4,choose=5,train=6}
tunes={platform=0,parting=4}

#include ../lib/text.lua
#include ../lib/scenes.lua
#include ../lib/dialogue.lua
#include ../lib/endings.lua
#include script.lua
#include faces.lua
#include station.lua
#include conversation.lua
#include covers.lua

function _init()
 cartdata("fantasy_console_selves")
 music(tunes.platform)
 set_scene(title)
end

_update=update_scene

function _draw()
 -- two hidden colours: a shadow for skin, and a deeper night.
 pal({[11]=143,[5]=129},1)
 draw_scene()
end
