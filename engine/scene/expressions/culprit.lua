-- Finds the line that changes a value in one tick. Lua's hook makes an *event* of each line, call and return, and the
-- value is read at some of them. A change between two readings is blamed on that span of events.

---@type lob.Engine
local engine = ...

local tasks = engine.require("scene/api/tasks")
local variables = engine.require("scene/expressions/variables")

local culprit = {}

---Seen from `hook`'s helpers, the function that has caused the event is at this level of the stack.
local EVENT_LEVEL = 3

---@type integer, integer, integer the span of events to read, and how many lie between two readings
local first, last, stride
local count = 0
---@type { event: integer, path?: string, line?: integer, note: string } where the last reading was
local before = { event = 0, note = "" }
---How far the value has been moved by the span that has the blame, unless that is a step.
local blamed_distance = 0

---@param event string
---@return string? path, integer? line of the script that runs next, if one does
local function find_script(event)
  for level = EVENT_LEVEL + (event == "line" and 0 or 1), math.maxinteger do
    local call = debug.getinfo(level, "Sl")
    if not call then return end
    if string.sub(call.source, 1, 1) == "@" then return string.sub(call.source, 2), call.currentline end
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

---@return string? the text that the file had when this tick ran, which a save may have changed since
local function text_of_blamed_file()
  for _, file in ipairs(engine.current_realm.locals) do
    if file.path == before.path then return file.text end
  end
end

---The last change has the blame. But a step that only carries on from where a script has put something does not.
---@param stepped? any the world, if the span is its step
local function read(stepped)
  local distance = engine.moved()
  if not distance or stepped and distance < blamed_distance then return end
  blamed_distance = stepped and 0 or distance
  local note = stepped and describe_hit(stepped) or before.note
  engine.blame(before.event, count, before.path, before.line, text_of_blamed_file(), note)
end

local hook

---Hooks a coroutine that is about to run: the first argument of `resume`, or an upvalue of what `wrap` returns.
---@param event string
---@return any world if the event is the call or the return of its `step`
local function look_at_call(event)
  local called, _, argument = debug.getinfo(EVENT_LEVEL, "f").func, debug.getlocal(EVENT_LEVEL, 1)
  local _, upvalue = debug.getupvalue(called, 2)
  local thread = type(upvalue) == "thread" and upvalue or argument
  if event ~= "return" and type(thread) == "thread" then debug.sethook(thread, hook, "crl") end
  return type(argument) == "userdata" and engine.kind_of(argument) == "world" and called == argument.step and argument
end

---@param event string
function hook(event)
  count = count + 1
  if count % 4096 == 0 then engine.renew_deadline() end
  local world = event ~= "line" and look_at_call(event)
  if count < first or count > last or not (world or count == last or (count - first) % stride == 0) then return end
  if count > first or first == 0 then read(event == "return" and world or nil) else engine.moved() end
  local path, line = find_script(event)
  local tween_path, tween_line = tasks.running_tween()
  before = { event = count, path = path or tween_path, line = line or tween_line }
  before.note = not path and tween_path and "a tween" or ""
end

---Call it before the tick. Each `world:step` in the span is read around, whatever the stride.
---@param first_event integer 0 is before the tick
---@param last_event integer
---@param events_between integer
function culprit.begin(first_event, last_event, events_between)
  first, last, stride = first_event, last_event, events_between
  debug.sethook(hook, "crl")
end

---Call it after the tick.
function culprit.finish()
  debug.sethook()
  if count < last then read() end
end

return culprit
