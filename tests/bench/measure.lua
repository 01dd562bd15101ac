-- Runs benchmark programs and reads their figures: lines of a name and a value, and the lines of `lob --stats`.
local measure = {}

local function read_figures(output)
  local figures = {}
  for line in output:gmatch("[^\n]+") do
    local name, median, worst = line:match("^(%a+): +median (%S+) ms, 99th percentile (%S+) ms$")
    if name then figures[name], figures[name .. "_99"] = tonumber(median), tonumber(worst) end
    local key, value = line:match("^([%l_][%w_]*) (.+)$")
    if key then figures[key] = key ~= "hash" and tonumber(value) or value end
  end
  return figures
end

-- Adds `megabytes`, the peak of resident memory.
function measure.once(command)
  local pipe = assert(io.popen("env time -f 'kilobytes %M' " .. command .. " 2>&1"))
  local output = pipe:read("a")
  if not pipe:close() then error(("`%s` failed:\n%s"):format(command, output), 0) end
  local figures = read_figures(output)
  figures.megabytes = figures.kilobytes / 1024
  return figures
end

local function medians_of(runs)
  local medians = {}
  for name in pairs(runs[1]) do
    local values = {}
    for i, run in ipairs(runs) do values[i] = run[name] end
    table.sort(values)
    medians[name] = values[(#values + 1) // 2]
  end
  return medians
end

local known = {}

-- Runs the commands in turn, `rounds` times over, so that a slow spell of the machine falls on all of them.
-- Returns each one's median figures.
function measure.in_turn(rounds, ...)
  local commands, runs, results = { ... }, {}, {}
  for round = 1, rounds do
    for i, command in ipairs(commands) do
      runs[i] = runs[i] or {}
      runs[i][round] = measure.once(command)
    end
  end
  for i, command in ipairs(commands) do
    results[i] = medians_of(runs[i])
    known[command] = results[i]
  end
  return table.unpack(results)
end

-- The figures that the command has already given, or those of one run.
function measure.known(command)
  return known[command] or measure.in_turn(1, command)
end

return measure
