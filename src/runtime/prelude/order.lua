-- `pairs` and `next`. LuaJIT's own order changes from run to run, which would
-- break recordings. Ours is the list part, other positive numbers, the rest of
-- the numbers, strings, false and true, and then tables and functions in the order
-- in which they were first used as keys.

local next, sort, rawequal = next, table.sort, rawequal
local metamethod, reject = helpers.metamethod, helpers.reject

local NOTHING = {}
-- Up to here an insertion sort is faster, as it stays in compiled code.
local FEW_KEYS = 12

local function put_in_order(keys)
  if #keys > FEW_KEYS then return sort(keys) end
  for index = 2, #keys do
    local key, at = keys[index], index
    while at > 1 and key < keys[at - 1] do
      keys[at], at = keys[at - 1], at - 1
    end
    keys[at] = key
  end
end

local ranks, last_rank = setmetatable({}, { __mode = "k" }), 0

-- The compiler passes a key through this before storing under it, unless it knows its type.
local function ranked(key)
  local kind = type(key)
  if (kind == "table" or kind == "function" or kind == "thread") and not ranks[key] then
    last_rank = last_rank + 1
    ranks[key] = last_rank
  end
  return key
end
helpers.ranked = ranked

function helpers.rawset(map, key, value) return (rawset(map, ranked(key), value)) end

local function put_in_rank_order(keys)
  local by_rank = {}
  for index = 1, #keys do
    local rank = ranks[ranked(keys[index])]
    by_rank[rank], keys[index] = keys[index], rank
  end
  put_in_order(keys)
  for index = 1, #keys do keys[index] = by_rank[keys[index]] end
end

local LAST_SORTED_GROUP, LAST_GROUP = 3, 6

local function group_of(key)
  if type(key) == "number" then return key > 0 and 1 or 2 end
  return type(key) == "string" and 3 or key == false and 4 or key == true and 5 or 6
end

-- The keys apart from 1 to `length`, in order, or nil if there are none.
local function other_keys(map, length)
  local groups
  for key in next, map do
    if type(key) ~= "number" or key < 1 or key > length or floor(key) ~= key then
      groups = groups or {}
      local index = group_of(key)
      local group = groups[index]
      if group then group[#group + 1] = key else groups[index] = { key } end
    end
  end
  if not groups then return nil end
  local keys
  for index = 1, LAST_GROUP do
    local group = groups[index]
    if group then
      if index <= LAST_SORTED_GROUP then put_in_order(group) end
      if index == LAST_GROUP then put_in_rank_order(group) end
      keys = keys and table.move(group, 1, #group, #keys + 1, keys) or group
    end
  end
  return keys
end

-- Lists of names that were sorted lately, by the name that LuaJIT's own walk finds
-- first. Objects of one kind have the same names, so they can share one sorting.
local known_names = setmetatable({}, { __mode = "v" })

local function has_exactly(map, names)
  local count, is_name = 0, names.is_name
  for key in next, map do
    if not is_name[key] then return false end
    count = count + 1
  end
  return count == #names
end

local function remember(first, keys)
  if #keys > FEW_KEYS * 4 or type(keys[1]) ~= "string" or type(keys[#keys]) ~= "string" then return end
  local is_name = {}
  for index = 1, #keys do is_name[keys[index]] = true end
  keys.is_name, known_names[first] = is_name, keys
end

-- A walk of the keys apart from 1 to `length`: their list, and how many have been visited.
local function start_walk(map, length)
  local first = next(map)
  local keys = type(first) == "string" and known_names[first]
  if not (keys and has_exactly(map, keys)) then
    keys = other_keys(map, length)
    if not keys then return nil end
    if length == 0 and type(first) == "string" and not known_names[first] then remember(first, keys) end
  end
  cycles = cycles - 2 * #keys
  return { keys, 0 }
end

local function advance(map, walk)
  walk[2] = walk[2] + 1
  local key = walk[1][walk[2]]
  if key == nil then return nil end
  return key, rawget(map, key)
end

-- `position` is an index while in the list part, and after that a walk.
local function next_pair(map, position)
  if type(position) == "number" then
    local index = position + 1
    local value = rawget(map, index)
    if value ~= nil then return index, index, value end
    position = start_walk(map, position)
    if not position then return nil end
  end
  local key, value = advance(map, position)
  while key ~= nil and value == nil do key, value = advance(map, position) end
  if key == nil then return nil end
  return position, key, value
end
helpers.next_pair = next_pair

local function walkable(a)
  if type(a) == "table" then return a end
  return a == nil and NOTHING or reject("walk the keys of", "a", a)
end
helpers.walkable = walkable

local function no_pairs() end

function helpers.pairs(map)
  if map == nil then return no_pairs end
  local handler = metamethod(map, "__pairs")
  if handler then return handler(map) end
  map = walkable(map)
  local position = 0
  return function()
    if not position then return nil end
    local key, value
    position, key, value = next_pair(map, position)
    return key, value
  end, map, nil
end

-- Where each table's latest walk by `next` has got to, so that a step is quick.
-- The keys are weak, and the lists are dropped as each walk ends.
local walks = setmetatable({}, { __mode = "k" })

local function position_after(map, key)
  local walk = walks[map]
  if rawequal(walk, key) or type(walk) == "table" and rawequal(walk[1][walk[2]], key) then return walk end
  local length = 0
  while rawget(map, length + 1) ~= nil do length = length + 1 end
  cycles = cycles - length
  if type(key) == "number" and key >= 1 and key <= length + 1 and floor(key) == key then return key end
  -- The key may have been deleted since it was visited, so it is put back to find its place.
  local value = rawget(map, key)
  rawset(map, key, true)
  walk = start_walk(map, length)
  rawset(map, key, value)
  repeat until rawequal(advance(map, walk), key)
  return walk
end

function helpers.next(map, key)
  map = walkable(map)
  local position, following, value = next_pair(map, key == nil and 0 or position_after(map, key))
  walks[map] = position
  if position == nil then return nil end
  return following, value
end
