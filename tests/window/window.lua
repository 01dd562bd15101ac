-- Runs lob in a real window and plays the user. Nothing waits for a fixed time, only for a condition.
local check, process = require "check", require "process"

local window = {}
local Window = {}
Window.__index = Window

local PATIENCE = 40 -- seconds
local KNOWN_LEAKS = os.getenv("PWD") .. "/tests/window/leaks.txt"

window.build = os.getenv("LOB_BUILD"):match("[^/]*$")
-- ThreadSanitizer holds a signal back until the next library call, which an endless loop may never make.
window.can_stop_loops = window.build ~= "tsan"

-- `check.test`, for a test that must stop a script which never returns.
function window.test_with_loop(name, body)
  if window.can_stop_loops then check.test(name, body) else check.skip(name, "ThreadSanitizer delays signals") end
end

local function run(command)
  local result = process.shell(command)
  if result.status ~= 0 then error(("%s failed: %s"):format(command, result.err), 2) end
  return result.out
end

-- Opens scene.lua from within a new folder. `files` is its text, or a table of texts by file name, in which `scene`
-- may name another file to open, and `environment` may set variables.
function window.start(files, ...)
  local self = setmetatable({ folder = process.folder(), logs = process.folder(), seen = { out = 1, err = 1 } }, Window)
  if type(files) == "string" then files = { ["scene.lua"] = files } end
  for name, text in pairs(files) do
    if name ~= "scene" and name ~= "environment" and name ~= "during_set_up" then
      self:shell(("mkdir -p \"$(dirname %s)\""):format(process.quote(name)))
      self:write(name, text)
    end
  end
  local command = ("LSAN_OPTIONS=print_suppressions=0:suppressions=%s %s %s")
    :format(process.quote(KNOWN_LEAKS), files.environment or "", process.command(files.scene or "scene.lua", ...))
  os.execute(("cd %s; logs=%s; (%s >$logs/out 2>$logs/err & echo $! >$logs/pid; wait $!; echo $? >$logs/status) &")
    :format(process.quote(self.folder), process.quote(self.logs), command))
  self.pid = self:wait("its process", function() return self:log("pid"):match("(%d+)\n") end)
  return self
end

-- Waits until the window is shown. Its title names the scene only once set-up has ended, and until then it may move.
function Window:await_window(during_set_up)
  local search = "xdotool search --onlyvisible --name " .. (during_set_up and "lob$" or "' - lob$'")
  self.id = self:wait("a window", function() return process.shell(search).out:match("%d+") end)
end

-- Also waits for the window, puts it at the screen's corner, and gives it the keyboard. If set-up may never end,
-- `files.during_set_up` must be true.
function window.open(files, ...)
  run("xdotool mousemove 1900 1190")
  local self = window.start(files, ...)
  self:await_window(files.during_set_up)
  self:xdotool("windowmove ID 0 0 windowfocus ID")
  return self
end

function Window:shell(command) return run(("cd %s && %s"):format(process.quote(self.folder), command)) end
function Window:write(name, text) process.write(self.folder .. "/" .. name, text) end
function Window:read(name) return process.read(self.folder .. "/" .. name) end
function Window:log(name) return process.read(self.logs .. "/" .. name) or "" end
function Window:status() return tonumber(self:log("status"):match("(%d+)\n")) end
function Window:xdotool(words) return run("xdotool " .. words:gsub("ID", self.id)) end
function Window:key(keys) self:xdotool("key --delay 8 " .. keys) end
function Window:title() return (self:xdotool("getwindowname ID"):gsub("\n", "")) end

-- So that they are all in the queue when lob next looks.
function Window:keys_at_once(keys)
  run("kill -STOP " .. self.pid)
  self:key(keys)
  run("kill -CONT " .. self.pid)
end

-- As most editors do: by rename, so that no reader sees half of it.
function Window:save(text, name)
  self:write(".new", text)
  assert(os.rename(self.folder .. "/.new", self.folder .. "/" .. (name or "scene.lua")))
end

function Window:drag(button, x, y, to_x, to_y)
  self:xdotool(("mousemove %d %d mousedown %d mousemove %d %d mouseup %d"):format(x, y, button, to_x, to_y, button))
end

function Window:desktop(words)
  return self:shell(("timeout %d $LOB_BUILD/tests/window/desktop %s %s"):format(PATIENCE, self.id, words))
end

function Window:wait(what, condition)
  local deadline = os.time() + PATIENCE
  while true do
    local ended = self:status()
    local results = table.pack(condition())
    if results[1] then return table.unpack(results) end
    if ended or os.time() > deadline then
      error(("waited in vain for %s; status %s\nstdout: %s\nstderr: %s")
        :format(what, ended, self:log("out"):sub(-300), self:log("err"):sub(-2000)), 2)
    end
    os.execute("sleep 0.01")
  end
end

-- Waits for a pattern in what a stream has had since the last match, and returns its captures.
function Window:expect(stream, pattern)
  return select(3, self:wait(("%q on std%s"):format(pattern, stream), function()
    local found = table.pack(self:log(stream):find(pattern, self.seen[stream]))
    if found[1] then self.seen[stream] = found[2] + 1 end
    return table.unpack(found)
  end))
end

function Window:prints(pattern) return self:expect("out", pattern) end
function Window:says(pattern) return self:expect("err", pattern) end

-- Waits for a line that is printed after this call.
function Window:prints_next(pattern)
  self.seen.out = #self:log("out"):gsub("[^\n]*$", "") + 1
  return self:prints(pattern)
end

function Window:await_title(title)
  self:wait("the title " .. title, function() return self:title() == title .. " - lob" end)
end

function Window:ends() return self:wait("the end", function() return self:status() end) end

-- Closes the window by its button. The status must be 0, which under ASan also means that nothing leaked.
function Window:close()
  self:desktop("close")
  assert(self:ends() == 0, self:log("err"))
end

function Window:__close()
  if not self:status() then
    process.shell("kill -KILL " .. self.pid)
    self:ends()
  end
end

-- What is on the screen: { width, height, color(x, y), bounds(rgb) }.
function Window:picture()
  local dump = run("xwd -silent -id " .. self.id)
  local header = { (">" .. ("I4"):rep(20)):unpack(dump) }
  local start, stride = header[1] + 12 * header[20], header[13]
  local picture = { width = header[5], height = header[6] }
  function picture.color(x, y) return ("<I3"):unpack(dump, start + y * stride + x * 4 + 1) end
  -- Of the pixels with exactly that colour, or nil.
  function picture.bounds(rgb)
    local box, bytes, at = nil, ("<I3"):pack(rgb), start
    while true do
      at = dump:find(bytes, at + 1, true)
      if not at then return box end
      local x, y = (at - 1 - start) % stride // 4, (at - 1 - start) // stride
      if (at - 1 - start) % 4 == 0 then
        box = box or { left = x, right = x, top = y }
        box.left, box.right, box.bottom = math.min(box.left, x), math.max(box.right, x), y
      end
    end
  end
  return picture
end

-- Waits until the colour is on the screen, within bounds that satisfy `condition` if there is one.
function Window:shows(rgb, condition)
  return self:wait(("the colour %06x"):format(rgb), function()
    local box = self:picture().bounds(rgb)
    return box and (not condition or condition(box)) and box
  end)
end

-- The controls take clicks only once they have been drawn.
function Window:await_frame() self:shows(0x1d222e) end

-- The numbers in the CSV that Shift+F12 saves: each tick up to the shown one. The scene must plot or trace.
function Window:rows()
  self:key("shift+F12")
  local rows, file = {}, self:says("saved [^\n]*svg([^\n]*)\n"):match(" and (.*)")
  for line in (file and self:read(file) or ""):gmatch("\n([^\n]+)") do
    local row = {}
    for cell in line:gmatch("[^,]+") do row[#row + 1] = tonumber(cell) end
    rows[#rows + 1] = row
  end
  return rows
end

-- The shown tick and its values.
function Window:shown_row()
  local row = table.remove(self:rows()) or {}
  return row[1] or 0, table.unpack(row, 2)
end

-- Returns the tick.
function Window:pause()
  self:key("ctrl+p")
  return (self:shown_row())
end

-- The window takes text only once it has seen the field get the focus, which the accent around that shows.
function Window:await_field() self:shows(0x548ac1) end

function Window:type(text)
  self:await_field()
  run("xdotool type --delay 15 " .. process.quote(text))
  self:key("Return")
end

-- Pauses, and goes to a tick that has run by asking the inspector for it.
function Window:go_to(tick)
  self:key("ctrl+p ctrl+i")
  self:type("lob.tick() == " .. tick)
  self:says("tick " .. tick .. ": ")
  self:key("ctrl+i")
  self:wait("tick " .. tick, function() return self:shown_row() == tick end)
end

function Window:click(x, y) self:xdotool(("mousemove %d %d click 1"):format(x, y)) end

-- Where the controls lie in a window of 640 x 480.
window.timeline = { left = 170, width = 274, y = 437 }
window.first_slider = { left = 460, width = 160, y = 61 }

function window.along(control, share) return math.floor(control.left + control.width * share + 0.5), control.y end

-- Drags the timeline's knob from its end, and waits until the scene is within a pixel's worth of `tick`. As the
-- pointer enters, SDL reads the keys that are down by then, so the first try may get the Shift of a later Shift+F12.
function Window:seek(tick, last)
  local x, y = window.along(window.timeline, 1)
  local slack = last / window.timeline.width + 0.5
  self:wait("tick " .. tick, function()
    self:drag(1, x, y, window.along(window.timeline, tick / math.max(last, 1)))
    return math.abs(self:shown_row() - tick) <= slack
  end)
end

return window
