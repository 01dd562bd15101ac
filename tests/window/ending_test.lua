local check = require "check"
local process = require "process"
local window = require "window"

local test = check.test

test("--seconds stops at its tick, with --stats and a word on an unknown --set", function()
  local lob <close> = window.start("lob.param('speed', 1) function lob.update() print(lob.tick()) end",
    "--size", "320x240", "--seconds", "0.1", "--rate", "50", "--stats", "--set", "sped=2")
  check.equal(lob:ends(), 0)
  check.equal(lob:log("out"), "1\n2\n3\n4\n5\n")
  check.contains(lob:log("err"), "did you mean 'speed'")
  check.contains(lob:log("err"), "picture")
end)

test("lob.quit gives its status", function()
  local text = "function lob.update() if lob.tick() == 3 then lob.quit(7) end end"
  local lob <close> = window.start(text, "--size", "320x240")
  check.equal(lob:ends(), 7)
end)

test("with no display it says what to do", function()
  local result = process.shell("env -u DISPLAY -u WAYLAND_DISPLAY " .. process.command("easing"))
  check.equal(result.status, 1)
  check.contains(result.err, "--headless")
end)

if not window.can_stop_loops then return end

for place, text in pairs {
  ["set-up"] = "print('stuck') while true do end",
  ["a tick"] = "function lob.update() print('stuck') while true do pcall(function() while true do end end) end end",
  ["a pattern"] = "function lob.update() print('stuck') string.find(('a'):rep(60), ('a*'):rep(30) .. 'b') end",
} do
  test("a script stuck in " .. place .. " with no timeout lets the window close", function()
    local lob <close> = window.open(text, "--size", "320x240", "--timeout", "0")
    lob:prints("stuck")
    lob:close()
  end)
end

test("Esc stops a stuck script, and the next save carries on", function()
  local text = "function lob.update() print('stuck')\nwhile true do end end"
  local lob <close> = window.open(text, "--size", "320x240", "--timeout", "0")
  lob:prints("stuck")
  lob:key("Escape")
  lob:says("scene.lua:2: interrupted")
  lob:save("function lob.update() print('free') end")
  lob:prints("free")
  lob:close()
end)
