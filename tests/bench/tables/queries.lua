-- Queries of a world that changes, and refusals.
local measure, report = require "measure", require "report"
local in_turn, ms, number = measure.in_turn, report.ms, report.number

local queries, row = report.table("Workload", "Against", "lob", "Target")

local function work(name, size) return report.scene("queries.lua", "--ticks 1 --set work=" .. name)(size) end

local function growth_row(name, words, most)
  row(name, function()
    local tenth, whole = in_turn(5, work(name, 0.1), work(name))
    return words, "A tenth as many, " .. ms(tenth.time), report.within(tenth.time, whole.time, most)
  end)
end

growth_row("colliders", "Adding, moving and removing 5,000 colliders, with a ray after each", 16)
growth_row("bodies", "The same with bodies", 16)
growth_row("platform", "100,000 steps of one moving platform among 5,000 colliders", 1.5)
growth_row("heap", "5 steps of 1,000 characters made at one point", 16)

row("mesh_sensor", function()
  local sphere, mesh = in_turn(5, work "sphere_sensor", work "mesh_sensor")
  return "600 steps of 200 bodies deep inside a sensor of 40,000 triangles", "Inside a sphere, " .. ms(sphere.time),
    report.within(sphere.time, mesh.time, 3)
end)

local function refusal_row(name, words)
  row(name, function()
    local run = in_turn(3, work(name))
    return words, "", ms(run.time), report.verdict("at most 2 s", run.time <= 2000)
  end)
end

refusal_row("long_step", "Refusing a step with too many hits")
refusal_row("long_prediction", "Refusing a prediction with too many hits")

row("rays", function()
  local run = measure.known(report.scene("rays.lua", "--ticks 1")())
  return "A ray from Lua against 1,000,000 triangles", "",
    ("%s µs; their tree takes %s"):format(number(run.ray), ms(run.tree)), ""
end)

return queries
