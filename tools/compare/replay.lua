-- Plays a cart for 1,800 frames with no waiting, so that every emulator does the same work.
-- Whatever could differ between them is made to depend on the frame's number alone.
do
  local log, halt, wait, seed, restore = printh, stop, flip, srand, reset
  local peek4, bxor, band, shl, rotl, tostr, flr = peek4, bxor, band, shl, rotl, tostr, flr
  local frames, buttons, earlier, dice, saves = 0, 0, 0, 5, {}

  local function stop_at(line)
    log(line)
    halt()
    while true do wait() end
  end

  local function checksum()
    local sum = 0
    for address = 0x6000, 0x7ffc, 4 do sum = rotl(bxor(sum, peek4(address)), 5) + 1 end
    return tostr(sum, true)
  end

  local function reader(state)
    return function(button, player)
      if button == nil then return state() end
      return type(button) == "number" and (player or 0) == 0 and band(state(), shl(1, flr(button))) ~= 0
    end
  end

  function flip()
    frames, earlier = frames + 1, buttons
    if frames % 300 == 0 then log("replay " .. frames .. " " .. checksum()) end
    if frames == 1800 then stop_at("replay finished") end
    if frames % 8 == 0 then
      dice = (dice * 37 + 11) % 509
      buttons = dice % 64
    end
  end
  _replay_flip = flip

  btn = reader(function() return buttons end)
  btnp = reader(function() return band(buttons, bxor(earlier, 63)) end)
  function time() return frames / 32 end
  t = time

  local answers = { [4] = "", [6] = "", [28] = false, [30] = false, [31] = "" }
  function stat(number)
    if answers[number] == nil then return 0 end
    return answers[number]
  end

  function reset()
    if restore then restore() end
    seed(7)
  end

  function dget(index) return saves[index or 0] or 0 end
  function dset(index, value) saves[index or 0] = value end

  local function ignore() end
  printh, cartdata, cstore, extcmd, menuitem = ignore, ignore, ignore, ignore, ignore
  local function leave() stop_at("replay cut short") end
  run, load, stop = leave, leave, leave
  seed(7)
end
-- The cart's code goes here.
if _init then _init() end
while true do
  if _update60 or _update then (_update60 or _update)() end
  if _draw then _draw() end
  _replay_flip()
end
