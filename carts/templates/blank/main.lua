-- my game
-- by me

function _draw()
 cls(1)
end
