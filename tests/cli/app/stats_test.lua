-- The lists of `--stats`. Each scene works for a fixed time, so it gets its samples on any machine.
local check = require "check"
local process = require "process"

local PRELUDE = "local function busy(work) local stop = os.clock() + 0.07 repeat work() until os.clock() > stop end\n"

local function run(text)
  local result = process.scene(PRELUDE .. text, "--ticks", 1, "--stats", "--size", "16x16", "--threads", 1)
  check.equal(result.status, 0, result.err)
  return result
end

---The first line, its text and the first call of the lists for `what`.
local function slowest(result, what)
  local heading = "Slowest lines, of [%d.]+ ms " .. what .. " .-\n"
  local line, text = result.err:match(heading .. ".- ms  %S*scene.lua:(%d+) +(.-)\n")
  return tonumber(line), text, result.err:match("Slowest calls, " .. what .. ":\n.- ms  (.-)\n")
end

check.test("set-up and ticks each name their line, and the call by its own name", function()
  local result = run [[
    local ball, alias = lob.mesh.sphere{}, os.execute
    -- In set-up, the clock stands still.
    alias("sleep 0.15")
    function lob.update()
      lob.task(busy, function()
        pcall(ball.subdivide, ball)
      end)
    end]]
  check.equal(table.concat({ slowest(result, "in set%-up") }, "|"), '4|alias("sleep 0.15")|os.execute')
  check.equal(table.concat({ slowest(result, "in a mean tick") }, "|"), "7|pcall(ball.subdivide, ball)|mesh:subdivide")
end)

check.test("a callback's time is its own, and not its caller's", function()
  local result = run [[
    local function slow(p)
      for _ = 1, 100000 do end
      return p
    end
    function lob.update() busy(function() lob.mesh.box():map(slow) end) end]]
  local line, _, call = slowest(result, "in a mean tick")
  check.equal(line, 3, result.err)
  check.equal(not call or tonumber(result.err:match("calls.-(%d+)%%")) < 50, true, result.err)
end)

check.test("a script's own hook stays", function()
  local result = run [[
    local function hook() end
    function lob.update()
      debug.sethook(hook, "", 1000)
      busy(function() assert(debug.gethook() == hook) end)
    end]]
  check.contains(result.err, "Too few samples")
end)

check.test("the timeout still stops an endless loop", function()
  local result = process.scene("function lob.update() while true do end end", "--stats", "--timeout", 0.05)
  check.contains(result.err, "scene.lua:1: still running after 0.05 s")
end)
