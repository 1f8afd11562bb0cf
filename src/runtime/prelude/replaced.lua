-- Starts the loops of a cart that may have replaced `all`, `pairs` or `next` through `_ENV`. Each `start_for_`
-- takes what the name holds, and gives a function from the loop's arguments to the state that the compiler expects.

local all, pairs, next = helpers.all, helpers.pairs, helpers.next
local first_item, item_after = helpers.first_item, helpers.item_after
local next_pair, walkable = helpers.next_pair, helpers.walkable

local NO_ITEMS = {}

-- The cart's own iterator stands in for the index, in a list that is empty.
local function own_items(walker)
  return function(...)
    local step, state, item = walker(...)
    local function following()
      item = step(state, item)
      return item
    end
    return NO_ITEMS, following, (following())
  end
end

function helpers.start_for_all(walker)
  if rawequal(walker, all) then return first_item end
  return (own_items(walker))
end

function helpers.item_or_step(list, index)
  if type(index) == "function" then return index, (index()) end
  local following, item = item_after(list, index)
  return following, item
end

local function first_pair(a) return next_pair, walkable(a), 0 end

local function with_position(key, ...) return key, key, ... end

local function own_pairs(step, state, key)
  return function(_, last) return with_position(step(state, last)) end, nil, key
end

local function through_pairs(walker) return function(...) return own_pairs(walker(...)) end end
local function through_next(step) return function(state) return own_pairs(step, state) end end

function helpers.start_for_pairs(walker)
  if rawequal(walker, pairs) then return first_pair end
  return (through_pairs(walker))
end

function helpers.start_for_next(step)
  if rawequal(step, next) then return first_pair end
  return (through_next(step))
end
