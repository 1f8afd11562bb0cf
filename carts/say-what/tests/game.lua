#include ../../lib/tests/word_games.lua
#include ../../lib/tests/two_pickers.lua
