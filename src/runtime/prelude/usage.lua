-- Memory use in PICO-8's terms. It is estimated from what the cart's globals reach,
-- since the collector's own count would differ from one run to the next.

local TABLE_BYTES, ITEM_BYTES, FIELD_BYTES, STRING_BYTES, FUNCTION_BYTES = 56, 8, 24, 24, 40
-- Visiting is paid for from an allowance, so a cart that asks in every frame
-- gets a figure that is a little old.
local FIRST_VISITS, MOST_VISITS, VISITS_PER_TICK = 50000, 200000, 300
-- The same for every function, since one that has probes captures more.
local FUNCTION_VISITS = 8

local getupvalue = debug.getupvalue

-- Gives the bytes, and how many values were visited.
local function measure()
  local seen, pending, bytes, visits = { [globals] = true }, { globals }, 0, 0

  local function reach(value)
    local kind = type(value)
    visits = visits + 1
    if kind == "number" or kind == "boolean" or value == nil or seen[value] then return end
    seen[value] = true
    if kind == "string" then bytes = bytes + STRING_BYTES + #value else pending[#pending + 1] = value end
  end

  while #pending > 0 do
    local value = table.remove(pending)
    if type(value) == "table" then
      bytes = bytes + TABLE_BYTES
      reach(debug.getmetatable(value))
      for key, item in next, value do
        bytes = bytes + (type(key) == "number" and ITEM_BYTES or FIELD_BYTES)
        reach(key)
        reach(item)
      end
    elseif type(value) == "function" and getfenv(value) == globals then
      bytes = bytes + FUNCTION_BYTES
      local visits_after = visits + FUNCTION_VISITS
      for index = 1, debug.getinfo(value, "u").nups do
        local name, captured = getupvalue(value, index)
        if name ~= "_ENV" and not string.find(name, "^" .. boundary.helpers_name) then reach(captured) end
      end
      visits = visits_after
    end
  end
  return bytes, visits
end
jit.off(measure, true)

local function meter()
  local kibibytes, allowance, last_clock = 0, FIRST_VISITS, 0
  return function()
    allowance = min(MOST_VISITS, allowance + (frame.clock - last_clock) * VISITS_PER_TICK)
    last_clock = frame.clock
    if allowance > 0 then
      local bytes, visits = measure()
      kibibytes, allowance = min(bytes / 1024, 32767), allowance - visits
    end
    return kibibytes
  end
end

helpers.memory_in_use = meter()

-- The front end has its own meter, so that looking changes nothing for the cart.
local memory_for_front_end = meter()

function control.usage()
  return frame.last_load, memory_for_front_end()
end
