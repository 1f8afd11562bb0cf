-- Fills the cart's globals from the table of the API. A cart sees nothing else.

-- Picks a form by the number of arguments, where the compiler could not.
local function dispatcher(name, counted_forms)
  local most = 0
  while rshift(counted_forms, most) > 1 do most = most + 1 end
  local forms = setmetatable({}, {
    __index = function(forms, count)
      forms[count] = helpers[name .. "_" .. min(count, most)]
      return forms[count]
    end,
  })
  return function(...) return forms[select("#", ...)](...) end
end

for name, counted_forms in pairs(boundary.functions) do
  if not rawget(helpers, name) then
    assert(counted_forms > 0, name)
    helpers[name] = dispatcher(name, counted_forms)
  end
  globals[name] = helpers[name]
end

for alias, name in pairs(boundary.aliases) do globals[alias] = globals[name] end
for _, name in ipairs(boundary.inert) do globals[name] = function() end end
for glyph, value in pairs(boundary.glyphs) do globals[glyph] = value end
