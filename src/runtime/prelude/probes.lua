-- What a cart that was compiled with probes calls: see the compiler's emit/probes.rs.
--
-- Each function has a row of counters for each chain of callers that has led to it. A row starts
-- with the number of calls. Nothing here spends cycles, and nothing is made until it is asked for.

local MOST_COUNTERS, OUTSIDE = 200000, 2
local DEEP_LEVEL, CALLS_BETWEEN_CHECKS = 1000, 128

-- `lengths` gives each function's number of counters.
function control.start_probes(lengths)
  local root = { number = 0, start = 1, callees = {} }
  local rows, row_at = {}, { root, root }
  -- Cycles by counter: in this frame, in all those that were measured, and in the worst of them.
  local counts, totals, worst = { 0, 0 }, { 0, 0 }, { 0, 0 }
  -- The counter in use, and how much of the frame had been spent when its turn began.
  local position, mark = OUTSIDE, 0
  local tail_position, tail_caller = 0, 0
  local stops = false

  local function probe(to)
    local used = frame.granted - cycles
    counts[position] = counts[position] + (used - mark)
    position, mark = to, used
  end
  helpers.probe = probe

  function helpers.probe_line(to, line)
    probe(to)
    if stops and stops[line] then hooks.suspend(boundary.pauses.stopped) end
  end

  function control.set_stops(lines)
    stops = #lines > 0 and {}
    for _, line in ipairs(lines) do stops[line] = true end
  end

  local function add_row(caller, callee)
    local row = { number = #rows + 1, start = #counts + 1, callees = {}, caller = caller, callee = callee }
    for index = row.start, row.start + lengths[callee] do
      counts[index], totals[index], worst[index], row_at[index] = 0, 0, 0, row
    end
    rows[row.number] = row
    return row
  end

  -- A recursive call counts with the call that began it. Once room runs out, callers go unnamed.
  local function find_row(caller, callee)
    local row = caller
    while row and row.callee ~= callee do row = row.caller end
    if row then row.is_recursive = true end
    if not row and #counts > MOST_COUNTERS and caller ~= root then
      caller.callees[callee] = root.callees[callee] or find_row(root, callee)
    else
      caller.callees[callee] = (row or add_row(caller, callee)).start
    end
    return caller.callees[callee]
  end
  jit.off(find_row)

  local is_interpreted = false

  -- A stack that overflows in a trace may skip the debugger's handler, and lose its calls.
  local function leave_traces_if_deep()
    if is_interpreted or not debug.getinfo(DEEP_LEVEL, "") then return end
    is_interpreted = true
    jit.off()
    jit.flush()
  end
  jit.off(leave_traces_if_deep)

  function helpers.probe_call(callee)
    local caller, from = row_at[position], position
    if from == tail_position then from, tail_position = tail_caller, 0 end
    local start = caller.callees[callee] or find_row(caller, callee)
    counts[start] = counts[start] + 1
    if row_at[start].is_recursive and counts[start] % CALLS_BETWEEN_CHECKS == 0 then leave_traces_if_deep() end
    probe(start + 1)
    return start, from
  end

  function helpers.probe_tail_call(caller, ...)
    tail_position, tail_caller = position, caller
    return ...
  end

  function helpers.probe_result(caller, value)
    probe(caller)
    return value
  end

  local function probe_results(caller, ...)
    probe(caller)
    return ...
  end
  helpers.probe_results = probe_results

  for _, name in ipairs({ "coresume", "yield" }) do
    local switch = helpers[name]
    helpers[name] = function(...) return probe_results(position, switch(...)) end
    globals[name] = helpers[name]
  end

  local is_measuring, is_spoilt = false, false
  local frames, ticks, worst_ticks, worst_load, worst_end = 0, 0, 1, -1, 0

  local function measure_frame()
    local load = mark / frame.ticks
    frames, ticks = frames + 1, ticks + frame.ticks
    for index = 1, #counts do totals[index] = totals[index] + counts[index] end
    if load > worst_load then
      worst_load, worst_ticks, worst_end = load, frame.ticks, frames
      counts, worst = worst, counts
    end
  end

  -- Just before the count that `stat(1)` gives goes back to 0.
  function hooks.end_frame(is_start_up)
    probe(position)
    if is_measuring then
      if not (is_spoilt or is_start_up) then measure_frame() end
      for index = 1, #counts do counts[index] = 0 end
    end
    if is_interpreted then jit.on() end
    mark, is_spoilt, is_interpreted = 0, not is_measuring, false
  end

  -- Gives the function that takes the probes back to where they are now.
  function hooks.save_probes()
    local saved, saved_mark = position, mark
    return function() position, mark, is_spoilt = saved, saved_mark, true end
  end

  -- Gives what was measured since the last call, as `take_profile` in profile.rs reads it.
  function control.take_profile(is_last)
    if is_last and frames == 0 then hooks.end_frame() end
    local calls, costs = {}, {}
    for number, row in ipairs(rows) do
      calls[number] = { row.caller.number, row.callee - 1, totals[row.start] }
      for counter = 1, frames > 0 and lengths[row.callee] or 0 do
        local at = row.start + counter
        if totals[at] ~= 0 then costs[#costs + 1] = { number - 1, counter - 1, totals[at], worst[at] } end
      end
    end
    local summary = { frames, ticks, worst_ticks, worst_end }
    for index = 1, #totals do totals[index] = 0 end
    is_measuring, frames, ticks, worst_load = true, 0, 0, -1
    return summary, calls, costs
  end
end
