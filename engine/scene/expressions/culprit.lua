-- Finds the line that changes a value, by reading it before each line and around each call of one tick.

---@type lob.Engine
local engine = ...

local tasks = engine.require("scene/api/tasks")
local variables = engine.require("scene/expressions/variables")

---Seen from `hook`'s helpers, the function that has caused the event is at this level of the stack.
local EVENT_LEVEL = 3

---@type string?, integer? the script and line that are running
local path, line
---How far the value has been moved by the line that has the blame, if that is a script's own doing.
local blamed_distance = 0

---@param level integer the first to look at, as the caller counts
local function find_script(level)
  path, line = nil, nil
  for above = level + 1, math.huge do
    local call = debug.getinfo(above --[[@as integer]], "Sl")
    if not call then return end
    if string.sub(call.source, 1, 1) == "@" then
      path, line = string.sub(call.source, 2), call.currentline
      return
    end
  end
end

---@param object userdata
---@return string
local function name_of(object)
  return variables.path_of(object) or (engine.kind_of(object) == "particles" and "" or "a ") .. engine.kind_of(object)
end

---@param world any
---@return string the hardest hit of its last step that involves an object of the expression's
local function describe_hit(world)
  local hardest
  for _, hit in ipairs(world:hits()) do
    local is_involved = engine.was_read(hit.body or hit.particles) or engine.was_read(hit.other)
    if is_involved and hit.speed > (hardest and hardest.speed or -1) then hardest = hit end
  end
  if not hardest then return "world:step, with no hit" end
  local other = hardest.column and string.format("the tile in column %d, row %d", hardest.column, hardest.row)
  local x, y, z = hardest.point:unpack()
  local function rounded(number) return math.floor(number * 1000 + 0.5) / 1000 end
  return string.format("world:step: %s hit %s at %.4g m/s, at (%g, %g, %g)", name_of(hardest.body or hardest.particles),
    other or name_of(hardest.other), hardest.speed, rounded(x), rounded(y), rounded(z))
end

---The last change has the blame. But a step that only carries on from where a script has put something does not.
---@param event string
---@param distance number
local function blame(event, distance)
  local _, world = debug.getlocal(EVENT_LEVEL, 1)
  local is_step = event == "return" and engine.kind_of(world) == "world"
    and debug.getinfo(EVENT_LEVEL, "f").func == world.step
  if is_step and distance < blamed_distance then return end
  blamed_distance = is_step and 0 or distance
  local tween_path, tween_line = tasks.running_tween()
  if tween_path and not path then return engine.blame(tween_path, tween_line, "a tween") end
  engine.blame(path, line, is_step and describe_hit(world) or "")
end

local hook

---A coroutine has its own hook. It is the first argument of `resume`, and an upvalue of what `wrap` returns.
local function follow_coroutine()
  local _, argument = debug.getlocal(EVENT_LEVEL, 1)
  local _, upvalue = debug.getupvalue(debug.getinfo(EVENT_LEVEL, "f").func, 2)
  local thread = type(upvalue) == "thread" and upvalue or argument
  if type(thread) == "thread" then debug.sethook(thread, hook, "crl") end
end

---@param event string
function hook(event)
  local distance = engine.moved()
  if distance then blame(event, distance) end
  if event == "call" or event == "tail call" then follow_coroutine() else find_script(event == "return" and 3 or 2) end
end

return function() debug.sethook(hook, "crl") end
