local check, process = require "check", require "process"

-- Runs the example, and gives the gap between the last ball and the target at each landing, and the last target.
local function landings(...)
  local run = process.scene(process.read("scripts/cannon.lua") .. [[
    local update = lob.update
    function lob.update(dt)
      update(dt)
      local world = shots[3].world
      for _, hit in ipairs(world:hits()) do
        local fired_at = lob.camera:project(target - drift * (world.time - (fired or 0)))
        print(hit.point:distance(target - drift * (world.time - hit.time)), fired_at:unpack())
      end
      if lob.mouse.pressed("left") then fired = world.time - dt end
    end]], ...)
  check.equal(run.status, 0, run.err)
  local found = {}
  for gap, x, y in run.out:gmatch("(%S+)\t(%S+)\t(%S+)") do
    found[#found + 1] = { gap = tonumber(gap), x = tonumber(x), y = tonumber(y) }
  end
  return found
end

check.test("each shot meets the moving target, on either arc and in either wind", function()
  for _, setting in ipairs { "high arc=true", "high arc=false", "headwind=-10" } do
    local found = landings("--seconds", 10, "--set", setting)
    assert(#found >= 2, setting)
    for _, landing in ipairs(found) do check.near(landing.gap, 0, 1e-5, setting) end
  end
end)

check.test("a click puts the target under the pointer and fires at it", function()
  local input = process.write(process.folder() .. "/input", "lob-input 1\n30 mouse 500 520\n30 button left down\n")
  local found = landings("--seconds", 5, "--input", input)
  check.equal(#found, 1)
  check.near(found[1].gap, 0, 1e-5)
  check.near(found[1].x, 500, 1e-6)
  check.near(found[1].y, 520, 1e-6)
end)

check.test("a target out of reach draws no fire", function()
  check.equal(#landings("--seconds", 5, "--set", "speed=5"), 0)
end)
