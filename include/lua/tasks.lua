---@meta

---A task or tween that has been started.
---@class lob.Handle
---@field done boolean True once it has ended or been cancelled.
local Handle = {}

---Stops it where it is; harmless if it has ended. A task that cancels itself goes on to its next wait.
function Handle:cancel() end

---Starts a task: a function that can call `lob.wait`. It runs at once, up to its first wait. After that it goes on
---between `lob.update` and `lob.draw`, after the tweens, the oldest task first.
---@param body fun(...: any)
---@param ... any Arguments for `body`.
---@return lob.Handle
function lob.task(body, ...) end

---In a task, waits for `max(1, round(seconds * rate))` ticks, or until another task or tween is done.
---With no argument it waits one tick.
---@param what? number|lob.Handle Seconds, or what to wait for.
function lob.wait(what) end

---Moves fields of a table or object from their present values to the given ones, starting with the next tick.
---Numbers, vectors, quaternions and colours can be tweened. A later tween of a field takes it over from an earlier one.
---@param object table|userdata
---@param goals table<any, any> The last value of each field, as in `{ x = 1 }`.
---@param seconds number Rounded to whole ticks, at least one.
---@param ease? string|fun(t: number): number A name in `lob.ease`, or a function of 0 to 1. Default `"linear"`.
---@return lob.Handle
function lob.tween(object, goals, seconds, ease) end
