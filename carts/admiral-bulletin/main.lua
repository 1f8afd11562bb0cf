-- admiral bulletin
-- by the fantasy-console developers
-- the table for a spoken storytelling game of 1930s pulp adventure, for
-- 2 to 6 players. the design is from a published project of the same name;
-- these cards, pictures, music and code are our own.
-- licence: mit

places_each=3
counters_each=3
name_length=15  -- of a place that a player types

seats={
 {name="red",colour=8,shade=2},{name="blue",colour=12,shade=1},
 {name="gold",colour=10,shade=9},{name="green",colour=11,shade=3},
 {name="pink",colour=14,shade=2},{name="white",colour=7,shade=13}
}

sounds={move=0,choose=1,back=2,card=3,counter=4,award=5,push=6,key=7}
tunes={march=0,chapter=4,finale=5}

#include ../lib/text.lua
#include ../lib/scenes.lua
#include cards.lua
#include story.lua
#include saving.lua
#include widgets.lua
#include setup.lua
#include typewriter.lua
#include table.lua
#include covers.lua

function _init()
 cartdata("fantasy_console_admiral_bulletin")
 set_scene(title)
end

_update,_draw=update_scene,draw_scene
