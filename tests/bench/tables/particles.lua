-- Particle sets, against LuaJIT.
local measure, report = require "measure", require "report"

local particles, row = report.table("Workload", "Against", "lob", "Target")


return particles
