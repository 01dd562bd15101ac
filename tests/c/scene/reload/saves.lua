-- Helpers for cases that all go alike: run 10 ticks, save an edit, run one more, and read the scene's global `out`.
local check, driver = require "check", require "driver"

local saves = {}

function saves.expect(report, outcome)
  check.contains(report, ": " .. outcome)
  check.equal(driver.status().message, nil)
end

local function tick()
  driver.advance(1)
  check.equal(driver.status().message, nil)
  return driver.eval "out"
end

local function play(case, outcome)
  assert(driver.start(case.scene), driver.status().message)
  assert(driver.advance(10), driver.status().message)
  saves.expect(driver.edit(table.unpack(case.edit)), outcome)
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
end

return saves
