-- What Lua pays for lob's values.
local measure, report = require "measure", require "report"

local script, row = report.table("Workload", "Against", "lob", "Target")

local VECTORS_PEER = "lua5.4 tests/bench/peers/vectors_peer.lua"
local fields, vectors = report.program("fields"), report.scene("vectors.lua", "--ticks 1")

local function ns(value) return report.number(value) .. " ns" end

row("vectors", function()
  local peer, one = measure.in_turn(5, VECTORS_PEER, vectors())
  return "Script arithmetic on 2,000 pairs of vectors, a step", "Lua tables " .. report.ms(peer.step),
    report.against(peer.step, one.step), report.verdict("2.5×", peer.step / one.step >= 2.5)
end)

row("component", function()
  local run = measure.in_turn(5, fields())
  return "Reading `v.x`", "An empty C `__index` that returns a number, " .. ns(run.empty_number),
    report.within(run.empty_number, run.component, 1.3, ns)
end)

row("position", function()
  local run = measure.known(fields())
  return "Reading `body.position`", "An empty C `__index` that returns a new vector, " .. ns(run.empty_vector),
    report.within(run.empty_vector, run.position, 1.3, ns)
end)

return script
