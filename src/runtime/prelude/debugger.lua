-- Looking inside a cart: its calls, their variables, and the prompt's view of them.
-- Tables are read raw, so looking runs none of the cart's code and changes nothing.

local MOST_CALLS, MOST_LEVELS = 32, 128
local LINE_WIDTH, LONGEST_LINE, DEEPEST = 28, 2000, 12
-- How much is shown of a variable in the list of calls, and of a value at the prompt.
local BRIEF, WHOLE = { values = 10, depth = 1, text = 60 }, { values = 4000, depth = DEEPEST, text = LONGEST_LINE }

-- `constants` names the locals that the compiler has replaced with their values.
function control.start_debugger(constants)
  local as_text, tasks = helpers.as_text, hooks.tasks

  local function plain(value, most)
    if type(value) ~= "string" then
      return as_text(value) or type(value) == "boolean" and tostring(value) or value == nil and "nil"
        or "[" .. type(value) .. "]"
    end
    local text = string.gsub(string.sub(value, 1, most), "\n", "\\n")
    return '"' .. text .. (#value > most and '"...' or '"')
  end

  local function label(key)
    return (type(key) == "string" and string.match(key, "^[%a_][%w_]*$") or "[" .. plain(key, BRIEF.text) .. "]") .. "="
  end

  -- The list in order and then the rest by key, up to one more than `most`.
  local function entries(map, most)
    local list, rest = {}, {}
    while #list <= most and rawget(map, #list + 1) ~= nil do
      list[#list + 1] = { label = "", value = rawget(map, #list + 1) }
    end
    for key, value in next, map do
      if #rest > WHOLE.values then break end
      if not list[key] then
        rest[#rest + 1] = { label = label(key), value = value, index = type(key) == "number" and key or math.huge }
      end
    end
    table.sort(rest, function(one, other)
      if one.index ~= other.index then return one.index < other.index end
      return one.label < other.label
    end)
    return table.move(rest, 1, #rest, #list + 1, list)
  end

  local function in_lines(parts, indent)
    local lines = {}
    for _, part in ipairs(parts) do
      local last = lines[#lines]
      if last and #last + #part < LINE_WIDTH and not string.find(last .. part, "[{\n]") then
        lines[#lines] = last .. "," .. part
      else
        lines[#lines + 1] = indent .. " " .. part
      end
    end
    return "{\n" .. table.concat(lines, ",\n") .. "\n" .. indent .. "}"
  end

  local function show(value, limits)
    local left, opened = limits.values, {}
    local function text_of(item, indent)
      if type(item) ~= "table" then return plain(item, limits.text) end
      if opened[item] or #indent > limits.depth then return "{...}" end
      local parts = {}
      for _, entry in ipairs(entries(item, left)) do
        -- A table that holds tables may lead back to itself, so it is opened once.
        opened[item], left = opened[item] or type(entry.value) == "table", left - 1
        parts[#parts + 1] = left < 0 and "..." or entry.label .. text_of(entry.value, indent .. " ")
        if left < 0 then break end
      end
      local line = "{" .. table.concat(parts, ",") .. "}"
      return (limits == BRIEF or #line <= LINE_WIDTH) and line or in_lines(parts, indent)
    end
    return text_of(value, "")
  end

  -- A scope is a list of variables, in which the later of two with one name hides the earlier.
  local function add_variable(scope, emitted, get, set)
    local name, value = string.match(emitted, "^_0%d+_(.+)"), get()
    if name then
      scope[#scope + 1] = { name = name, get = get, set = not string.find(constants, emitted .. " ", 1, true) and set }
    elseif string.find(emitted, "^_0t%d+$") and type(value) == "table" then
      -- Locals that did not fit among LuaJIT's upvalues.
      for key in next, value do
        if type(key) == "string" then
          add_variable(scope, key, function() return rawget(value, key) end, function(new) rawset(value, key, new) end)
        end
      end
    end
  end

  local function add_upvalues(scope, closure)
    for index = 1, debug.getinfo(closure, "u").nups do
      local function get() return (select(2, debug.getupvalue(closure, index))) end
      add_variable(scope, debug.getupvalue(closure, index), get, function(new)
        debug.setupvalue(closure, index, new)
        -- A trace takes an upvalue that the cart never assigns as a constant.
        jit.flush()
      end)
    end
    return scope
  end

  local function locals_at(thread, level, is_ending)
    local scope = {}
    for index = 1, math.huge do
      local name, value = debug.getlocal(thread, level, index)
      if not name then return scope end
      local function get()
        if is_ending then return value end
        return (select(2, debug.getlocal(thread, level, index)))
      end
      add_variable(scope, name, get, function(new)
        if is_ending then value = new else debug.setlocal(thread, level, index, new) end
        jit.flush()
      end)
    end
  end

  -- Innermost first, starting in any coroutine that the thread was resuming when it was paused.
  local function calls_of(thread, is_ending)
    local inner = not is_ending and hooks.resumed_by(thread)
    local calls = inner and calls_of(inner) or {}
    for level = 0, MOST_LEVELS do
      local call = debug.getinfo(thread, level, "Slf")
      if not call or #calls == MOST_CALLS then break end
      if call.short_src == boundary.cart_chunk then
        local lines = { call.currentline > 0 and call.currentline or call.linedefined, call.linedefined }
        calls[#calls + 1] = { lines = lines, closure = call.func, locals = locals_at(thread, level, is_ending) }
      end
    end
    return calls
  end

  -- A coroutine that has failed no longer knows its locals' names, so they are read as it fails.
  local calls_at_error = helpers.by_table()

  local function note_error(message)
    -- Another coroutine has a fresh stack, where this one's may be full.
    local thread = coroutine.running()
    local ok, calls = coroutine.resume(coroutine.create(calls_of), thread, true)
    calls_at_error[thread] = ok and calls or nil
    return message
  end

  function hooks.guarded(body)
    return function()
      local ok, message = xpcall(body, note_error)
      if not ok then error(message, 0) end
    end
  end

  local function current_calls()
    return calls_at_error[tasks[#tasks]] or calls_of(tasks[#tasks])
  end

  function hooks.failed_calls()
    local lines = {}
    for index, call in ipairs(calls_at_error[tasks[#tasks]] or {}) do lines[index] = call.lines end
    return lines[1] and lines
  end

  local top_level = {}
  function helpers.expose(closure) add_upvalues(top_level, closure) end

  -- Each call's emitted lines, and its variables with a line to each.
  function control.calls()
    local lines, variables = {}, {}
    for index, call in ipairs(current_calls()) do
      local texts = {}
      for _, variable in ipairs(call.locals) do
        texts[#texts + 1] = variable.name .. "=" .. show(variable.get(), BRIEF)
      end
      lines[index], variables[index] = call.lines, table.concat(texts, "\n")
    end
    return lines, variables
  end

  -- What the line at the prompt can see, and what it has printed.
  local visible, printed = {}, nil

  local function print_here(...)
    if not printed or select("#", ...) > 2 then return globals.print(...) end
    printed[#printed + 1] = type((...)) == "string" and string.sub(..., 1, LONGEST_LINE) or show(..., WHOLE)
  end

  -- A function that was made at the prompt keeps this, and later sees the top level through it.
  local prompt_globals = setmetatable({}, {
    __index = function(_, name)
      if visible[name] then return visible[name].get() end
      local fields = visible._ENV and visible._ENV.get()
      if type(fields) == "table" and fields[name] ~= nil then return fields[name] end
      return name == "print" and print_here or globals[name]
    end,
    __newindex = function(_, name, value)
      local variable, fields = visible[name], visible._ENV and visible._ENV.get()
      if not variable then return helpers.rawset(type(fields) == "table" and fields or globals, name, value) end
      if not variable.set then
        error("the local '" .. name .. "' is compiled as a constant: change it in its file", 0)
      end
      variable.set(value)
    end,
  })

  local function look_from(call)
    visible = {}
    for _, scope in ipairs({ top_level, call and add_upvalues({}, call.closure), call and call.locals }) do
      for _, variable in ipairs(scope) do visible[variable.name] = variable end
    end
  end

  local restore_probes

  -- Like `start_line`, in the scope of one of the calls. Its outcome is lines of text.
  function control.start_prompt(chunk, call_number)
    look_from(current_calls()[call_number])
    printed, restore_probes = {}, hooks.save_probes and hooks.save_probes()
    control.start_line(chunk, function(line)
      local values = helpers.pack(setfenv(line, prompt_globals)())
      for index = 1, values.n do values[index] = show(values[index], WHOLE) end
      if values.n > 0 then printed[#printed + 1] = table.concat(values, ", ", 1, values.n) end
    end)
  end

  function control.finish_prompt()
    local text = table.concat(printed, "\n")
    control.finish_line()
    look_from(nil)
    printed = nil
    if restore_probes then restore_probes() end
    return text
  end
end
