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

window.test_with_loop("Ctrl+C ends a script that waits for input, and the recording is finished", function()
  local folder = process.folder()
  process.shell("mkfifo " .. folder .. "/pipe")
  local text = ("function lob.update() print('waiting') io.open('%s/pipe') end"):format(folder)
  local lob <close> = window.open(text, "--size", "320x240", "--timeout", "0", "--record", "run.txt")
  lob:prints("waiting")
  lob:wait("the script to block", function()
    return not lob:shell(("cat /proc/%s/task/*/status"):format(lob.pid)):find("State:%s*[RD]")
  end)
  lob:shell("kill -INT " .. lob.pid)
  check.equal(lob:ends(), 0)
  check.contains(lob:read("run.txt"), "lob-input 2")
end)

test("a command that a script starts can be signalled", function()
  local lob <close> = window.start("print(os.execute('kill -TERM $$; exit 3'))", "--size", "320x240", "--ticks", "1")
  check.equal(lob:ends(), 0)
  check.equal(lob:log("out"), "nil\tsignal\t15\n")
end)

test("a step that ends the run ends it there, whatever keys are waiting", function()
  local text = "lob.config{ rate = 1 } function lob.update() if lob.tick() == 9 then os.exit(7) end end"
  local lob <close> = window.open(text, "--size", "320x240")
  lob:key("ctrl+p")
  lob:await_title("scene.lua (paused)")
  lob:keys_at_once(("ctrl+Right "):rep(12) .. "ctrl+r ctrl+q")
  check.equal(lob:ends(), 7)
  check.equal(lob:log("err"), "")
end)
