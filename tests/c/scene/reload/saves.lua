-- Helpers for cases that all go alike: run 10 ticks, save an edit, run one more, and read the scene's global `out`.
local check, driver = require "check", require "driver"

local saves = {}

function saves.expect(report, outcome)
  check.contains(report, ": " .. outcome)
  check.equal(driver.status().message, nil)
end

function saves.tick()
  driver.advance(1)
  check.equal(driver.status().message, nil)
  return driver.eval "out"
end

local tick = saves.tick

-- Returns a maker of scenes that begin with `preamble` and step `world` by 0.1 s. Their `out` is the values in `shown`,
-- with numbers rounded to `places`, and vectors to their first `axes` components.
function saves.world_scenes(preamble, places, axes)
  return function(set_up, shown, each_tick)
    return ([[
    %s
    %s
    local function text(value)
      if type(value) == "userdata" then
        return table.concat({ text(value.x), text(value.y), text(value.z) }, ",", 1, %d)
      end
      return type(value) == "number" and string.format("%%g", math.floor(value * 1e%d + 0.5) / 1e%d) or tostring(value)
    end
    function lob.update()
      %s
      world:step(0.1)
      local parts = table.pack(%s)
      for i = 1, parts.n do parts[i] = text(parts[i]) end
      out = table.concat(parts, " ")
    end
    function lob.draw() lob.gfx.world(world) end]])
      :format(preamble, set_up, axes, places, places, each_tick or "", shown)
  end
end

-- An edit is `{ old, new, file }`, a table of new names by old ones, or the new text of each file.
local function save(case)
  if case.edit then return driver.edit(table.unpack(case.edit)) end
  for name, text in pairs(case.files or {}) do driver.write(name, text) end
  local text = case.text or driver.read("scene.lua"):gsub("[%a_][%w_]*", case.rename)
  return driver.save(text)
end

local function play(case, outcome, options)
  assert(driver.start(case.scene, options), driver.status().message)
  assert(driver.advance(10), driver.status().message)
  saves.expect(save(case), outcome)
  local out = tick()
  if case.out ~= nil then check.equal(out, case.out) end
  return out
end

-- What the edited files give when they run from the start.
local function oracle()
  assert(driver.open(driver.folder .. "/scene.lua"))
  driver.advance(10)
  return tick()
end

-- A case with no `out` is an edit that does not affect earlier ticks, so keeping state must agree with a replay.
function saves.keeps(name, case)
  check.test("keeps: " .. name, function()
    local out = play(case, "kept state")
    assert(not driver.status().report:find("stale"), driver.status().report)
    assert(out ~= nil, "the scene sets no out")
    if case.out == nil then check.equal(out, oracle()) end
  end)
end

function saves.replays(name, case)
  check.test("replays: " .. name, function()
    local out = play(case, "replayed 10 ticks")
    check.contains(driver.status().report, case.reason)
    assert(out ~= nil, "the scene sets no out")
    check.equal(out, oracle())
  end)
  check.test("can be kept: " .. name, function()
    assert(driver.start(case.scene, { reload = "keep" }))
    driver.advance(10)
    check.contains(save(case), "may be stale")
    check.equal(driver.status().tick, 10)
  end)
end

-- An edit that could be read in more than one way. Whether it keeps state or replays, it must agree with a replay.
function saves.agrees(name, case)
  check.test("agrees: " .. name, function() check.equal(play(case, ""), oracle()) end)
end

-- With `reload = "keep"`, the edit wins a conflict.
function saves.wins(name, case)
  check.test("wins: " .. name, function()
    assert(case.out ~= nil, "the case gives no out")
    play(case, "kept state, but it may be stale; Ctrl+Enter replays", { reload = "keep" })
    check.contains(driver.status().report, case.reason)
  end)
end

return saves
