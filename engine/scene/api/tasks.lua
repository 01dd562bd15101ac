-- `lob.task`, `lob.wait` and `lob.tween`. A *job* is a task or a tween: work that spans ticks. Each realm has its own.

---@type lob.Engine
local engine = ...

---@class lob.Job
---@field handle { done: boolean }

---@class lob.TaskJob: lob.Job
---@field body function
---@field thread thread
---@field wake integer the first tick at which it may resume
---@field awaited? { done: boolean }

---@class lob.TweenJob: lob.Job
---@field object table|userdata
---@field from table
---@field to table
---@field ease fun(t: number): number
---@field start integer the tick at which it started
---@field ticks integer its duration

---@class lob.Jobs
---@field tasks lob.TaskJob[] waiting, the oldest first
---@field tweens lob.TweenJob[] under way, the oldest first
---@field movers table<any, table<any, lob.TweenJob>> by object and field, the tween that moves it
---@field started lob.Job[] every job that set-up started, for a reload to compare

local tasks = {}

local lob = engine.lob

local MAX_STACK_LEVELS = 20

---@type lob.Jobs
local jobs
---@type lob.TaskJob?
local running_task
---@type lob.TweenJob?
local running_tween
---The "file:line" that started each job. It is kept outside the job, so that a reload does not take a moved line for an
---edit.
---@type table<lob.Job, string>
local call_sites = setmetatable({}, { __mode = "k" })

local methods = {}
local Handle = { __name = "handle" }

function Handle.__index(handle, name)
  if name == "done" then return false end -- the script has set it to nil
  return methods[name] or engine.unknown("field", name, "handle", handle, methods)
end

function Handle.__newindex(handle, name, value)
  if name ~= "done" then engine.unknown("field", name, "handle", handle) end
  rawset(handle, name, value)
end

function Handle.__tostring(handle)
  return handle.done and "handle{ done = true }" or "handle{ done = false }"
end

---@param position integer
---@param name string
---@param wanted string
---@param value any
local function raise_bad_argument(position, name, wanted, value)
  local got = (value == nil or type(value) == "number") and tostring(value) or "a " .. type(value)
  if value ~= value then got = "NaN" end
  engine.raise(string.format("bad argument #%d to '%s': wanted %s, got %s", position, name, wanted, got))
end

function methods.cancel(handle)
  if getmetatable(handle) ~= Handle then
    raise_bad_argument(1, "cancel", "a handle (methods are called with ':')", handle)
  end
  handle.done = true
end

---@param seconds any
---@return integer? nil unless it is a finite number from 0 up
local function seconds_to_ticks(seconds)
  if type(seconds) ~= "number" or not (seconds >= 0 and seconds < math.huge) then return nil end
  return math.max(1, math.floor(math.min(seconds * engine.rate() + 0.5, 2 ^ 53)))
end

---Gives the job its handle and records its call site. Must be called directly by `lob.task` or `lob.tween`.
---@param job lob.Job
local function start_job(job)
  job.handle = setmetatable({ done = false }, Handle)
  local caller = debug.getinfo(3, "Sl")
  if caller and caller.currentline > 0 and not string.find(caller.source, "^=lob/") then
    call_sites[job] = (string.match(caller.source, "^@(.*)") or caller.short_src) .. ":" .. caller.currentline
  end
  if lob.tick() == 0 then jobs.started[#jobs.started + 1] = job end
end

---@param list lob.Job[]
---@param finish function called with each job that is removed
local function remove_done(list, finish)
  local kept, i = 0, 1
  while list[i] do
    local job = list[i]
    if job.handle.done then finish(job) else kept, list[kept + 1] = kept + 1, job end
    i = i + 1
  end
  for last = i - 1, kept + 1, -1 do list[last] = nil end
end

-- Tasks

---@param problem any
---@return string
local function error_text(problem)
  local metatable = debug.getmetatable(problem)
  if type(problem) ~= "table" or metatable and rawget(metatable, "__tostring") then return tostring(problem) end
  return type(problem.message) == "string" and problem.message or "a task raised a table as its error"
end

---Prefixes a task's error message with the script's file and line, unless it has them.
---@param thread thread
---@param problem string
---@return string
local function locate_error(thread, problem)
  for level = 0, string.find(problem, "^[^\n]-:%d+: ") and -1 or MAX_STACK_LEVELS do
    local call = debug.getinfo(thread, level, "Sl")
    if not call then break end
    if string.sub(call.source, 1, 1) == "@" then return call.short_src .. ":" .. call.currentline .. ": " .. problem end
  end
  return problem
end

---@param task lob.TaskJob
---@param ... any
local function resume(task, ...)
  if coroutine.status(task.thread) == "dead" then -- the script has cleared `done`
    task.handle.done, task.awaited = true, nil
    return
  end
  local outer, has_waited = running_task, task.wake ~= nil
  running_task, task.wake, task.awaited = task, lob.tick() + 1, nil
  local ok, problem = coroutine.resume(task.thread, ...)
  running_task = outer
  if coroutine.status(task.thread) == "dead" then task.handle.done = true end
  -- Until its first wait a task runs inside its caller, which may catch whatever it raises.
  if not ok then error(has_waited and locate_error(task.thread, error_text(problem)) or problem, 0) end
end

---@param task lob.TaskJob
local function close(task)
  if coroutine.status(task.thread) ~= "suspended" then return end
  local ok, problem = coroutine.close(task.thread)
  if not ok then error(problem, 0) end
end

function lob.task(body, ...)
  if type(body) ~= "function" then raise_bad_argument(1, "task", "a function", body) end
  local task = { body = body, thread = coroutine.create(body) }
  start_job(task)
  jobs.tasks[#jobs.tasks + 1] = task
  resume(task, ...)
  return task.handle
end

function lob.wait(what)
  if not running_task or running_task.thread ~= coroutine.running() then
    engine.raise("lob.wait works only in a task, as in lob.task(function() lob.wait(1) end)")
  end
  ---@cast running_task lob.TaskJob
  if getmetatable(what) == Handle then
    if what.done then return end
    if what == running_task.handle then engine.raise("a task cannot wait for itself") end
    running_task.wake, running_task.awaited = lob.tick(), what
  elseif what ~= nil then
    local ticks = seconds_to_ticks(what) or raise_bad_argument(1, "wait", "seconds from 0 up, or a handle", what)
    running_task.wake = lob.tick() + ticks
  end
  coroutine.yield()
end

---A task that waits for another resumes in the same tick as the other ends, whichever of the two is older.
---@param tick integer
local function run_tasks(tick)
  local list, waiters = jobs.tasks, {}
  for i = 1, #list do
    local task = list[i]
    if task.wake <= tick and not task.awaited and not task.handle.done then resume(task) end
  end
  for i = 1, #list do
    if list[i].awaited then waiters[#waiters + 1] = list[i] end
  end
  repeat
    local resumed = false
    -- Newest first, since a task most often waits for one that it started.
    for i = #waiters, 1, -1 do
      local task = waiters[i]
      if task.awaited and task.awaited.done and not task.handle.done then
        resume(task)
        resumed = true
      end
    end
  until not resumed
  remove_done(list, close)
end

-- Tweens

---@param ease any
---@return fun(t: number): number
local function check_ease(ease)
  if type(ease) == "function" then return ease end
  if ease ~= nil and type(ease) ~= "string" then
    raise_bad_argument(4, "tween", "an easing function or its name", ease)
  end
  return rawget(lob.ease, ease or "linear") or engine.unknown("easing", ease, nil, lob.ease)
end

---@param object table|userdata
---@param field any
---@param goal any
---@return any from, any to
local function check_endpoints(object, field, goal)
  local from = object[field]
  if from == nil and type(object) == "table" then engine.unknown("field", field, nil, object) end
  local is_color, color = pcall(lob.color, from)
  if type(from) == "string" and is_color then from = color end
  if type(object) == "userdata" and type(from) == "userdata" and type(goal) == "number" then
    -- Some fields take one number for a whole vector, as `scale` does.
    if pcall(function() object[field] = goal end) then goal, object[field] = object[field], from end
  end
  local ok, to = pcall(lob.lerp, from, goal, 1)
  if not ok then
    local cause = string.match(to, "wanted .*") or string.gsub(to, "^.-:%d+: ", "")
    engine.raise(string.format("cannot tween '%s': %s", field, cause))
  end
  if type(object) == "userdata" then object[field] = from end -- a read-only field fails here, at the script's line
  return from, type(goal) == "number" and type(from) == "number" and goal or to
end

---Puts the tween under way, in place of any other that moves the same fields.
---@param tween lob.TweenJob
local function add_tween(tween)
  local movers = jobs.movers[tween.object] or {}
  for field in next, tween.to do movers[field] = tween end
  jobs.movers[tween.object] = movers
  jobs.tweens[#jobs.tweens + 1] = tween
end

function lob.tween(object, goals, seconds, ease)
  local is_object = type(object) == "userdata" and getmetatable(object)
  if type(object) ~= "table" and not is_object then raise_bad_argument(1, "tween", "a table or an object", object) end
  if type(goals) ~= "table" then raise_bad_argument(2, "tween", "a table, as in { x = 1 }", goals) end
  local ticks = seconds_to_ticks(seconds) or raise_bad_argument(3, "tween", "seconds from 0 up", seconds)
  local tween = { object = object, from = {}, to = {}, ease = check_ease(ease), start = lob.tick(), ticks = ticks }
  for field, goal in pairs(goals) do tween.from[field], tween.to[field] = check_endpoints(object, field, goal) end
  start_job(tween)
  add_tween(tween)
  return tween.handle
end

---Whether a script could tell in which order the fields are set. If not, `next` will do, and is several times faster
---than `pairs`.
---@param tween lob.TweenJob
---@return boolean
local function order_matters(tween)
  local count, is_plain = 0, getmetatable(tween.object) == nil
  for _, to in next, tween.to do count, is_plain = count + 1, is_plain and type(to) == "number" end
  return count > 1 and not is_plain
end

---@param tween lob.TweenJob
---@param tick integer
local function advance(tween, tick)
  local elapsed, movers = tick - tween.start, jobs.movers[tween.object] or {}
  local progress = tween.ease(elapsed / tween.ticks)
  if type(progress) ~= "number" or progress - progress ~= 0 then
    local got = progress ~= progress and "NaN" or tostring(progress)
    error("a tween's easing must return a finite number, not " .. got, 0)
  end
  for field, to in order_matters(tween) and pairs(tween.to) or next, tween.to do
    if movers[field] == tween then
      tween.object[field] = progress == 1 and to or lob.lerp(tween.from[field], to, progress)
    end
  end
  if elapsed >= tween.ticks then tween.handle.done = true end
end

---@param tween lob.TweenJob
local function release(tween)
  local movers = jobs.movers[tween.object] or {}
  for field in next, tween.to do
    if movers[field] == tween then movers[field] = nil end
  end
  if next(movers) == nil then jobs.movers[tween.object] = nil end
end

---No script is on the stack while a tween advances, so an error is given the line that started the tween.
---@param tick integer
local function run_tweens(tick)
  local list = jobs.tweens
  for i = 1, #list do
    local tween = list[i]
    if tween.start < tick and not tween.handle.done then
      running_tween = tween
      local ok, problem = pcall(advance, tween, tick)
      running_tween = nil
      if not ok then
        local lacks_line = type(problem) == "string" and call_sites[tween] and not string.find(problem, "^[^\n]-:%d+: ")
        error(lacks_line and call_sites[tween] .. ": " .. problem or problem, 0)
      end
    end
  end
  remove_done(list, release)
end

-- For realms

---@return lob.Jobs
function tasks.new_jobs()
  return { tasks = {}, tweens = {}, movers = {}, started = {} }
end

---@param entered lob.Jobs
function tasks.enter(entered)
  jobs = entered
end

---Tweens go first, so that a task that waits for a tween resumes in the tick in which the tween ends.
function tasks.run()
  if jobs.tweens[1] then run_tweens(lob.tick()) end
  if jobs.tasks[1] then run_tasks(lob.tick()) end
end

---@return string? path, integer? line of the call that started the tween which is advancing, if one is
function tasks.running_tween()
  local path, line = string.match(call_sites[running_tween] or "", "^(.*):(%d+)$")
  return path, math.tointeger(tonumber(line))
end

---For the profiler: the functions that run jobs, by the call that starts such a job.
tasks.runners = { ["lob.task"] = run_tasks, ["lob.tween"] = run_tweens }

-- For reloads

---Starts now a job that another realm's set-up has started.
---@param job lob.TaskJob|lob.TweenJob
function tasks.adopt(job)
  if job.handle.done then return end
  if job.thread then
    job.wake = job.wake + lob.tick()
    table.insert(jobs.tasks, job)
  else
    job.start = lob.tick()
    add_tween(job --[[@as lob.TweenJob]])
  end
end

---Ends the jobs without running any more of their code.
---@param dropped lob.Job[]
function tasks.drop(dropped)
  for _, job in ipairs(dropped) do job.handle.done = true end
  remove_done(jobs.tasks, function() end)
  remove_done(jobs.tweens, release)
end

---Makes the tween that moves a field follow it to its new name.
---@param object table
---@param field string
---@param name string
function tasks.rename_field(object, field, name)
  local tween = jobs.movers[object] and jobs.movers[object][field]
  for _, fields in ipairs(tween and { tween.from, tween.to, jobs.movers[object] } or {}) do
    if fields[field] ~= nil then fields[name], fields[field] = fields[field], nil end
  end
end

---@param value table
---@return boolean
function tasks.is_job(value)
  return debug.getmetatable(rawget(value, "handle")) == Handle
end

---@return table<table, true> the tables whose keys are this file's, and not the script's
function tasks.records()
  local records = { [jobs] = true }
  for _, list in ipairs{ jobs.tasks, jobs.tweens, jobs.started } do
    for _, job in ipairs(list) do records[job], records[job.handle] = true, true end
  end
  return records
end

---A job's name for reports, such as "the task at scene.lua:12".
---@param job lob.Job
---@return string
function tasks.label(job)
  local what = rawget(job, "thread") and "task" or "tween"
  return call_sites[job] and "the " .. what .. " at " .. string.match(call_sites[job], "[^/]*$") or "a " .. what
end

return tasks
