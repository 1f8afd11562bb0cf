-- `pairs` and `next`. LuaJIT's own order changes from run to run, which would
-- break recordings. Ours is the list part, other positive numbers, the rest of
-- the numbers, strings, false and true, and then everything else as it comes.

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
      keys = keys and table.move(group, 1, #group, #keys + 1, keys) or group
    end
  end
  cycles = cycles - 2 * #keys
  keys[0] = 0
  return keys
end

-- `position` is an index while in the list part. After that it is the list of
-- the other keys, which holds at 0 how many of them have been visited.
local function next_pair(map, position)
  if type(position) == "number" then
    local index = position + 1
    local value = rawget(map, index)
    if value ~= nil then return index, index, value end
    position = other_keys(map, position)
    if not position then return nil end
  end
  while true do
    local visited = position[0] + 1
    local key = position[visited]
    if key == nil then return nil end
    position[0] = visited
    local value = rawget(map, key)
    if value ~= nil then return position, key, value end
  end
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
  if type(walk) == "table" and rawequal(walk[walk[0]], key) or walk == key then return walk end
  local length = 0
  while rawget(map, length + 1) ~= nil do length = length + 1 end
  cycles = cycles - length
  if type(key) == "number" and key >= 1 and key <= length + 1 and floor(key) == key then return key end
  -- The key may have been deleted since it was visited, so it is put back to find its place.
  local value = rawget(map, key)
  rawset(map, key, true)
  local keys = other_keys(map, length)
  rawset(map, key, value)
  repeat keys[0] = keys[0] + 1 until rawequal(keys[keys[0]], key)
  return keys
end

function helpers.next(map, key)
  map = walkable(map)
  local position, following, value = next_pair(map, key == nil and 0 or position_after(map, key))
  walks[map] = position
  if position == nil then return nil end
  return following, value
end
