-- Particle sets, against LuaJIT.
local measure, report = require "measure", require "report"
local in_turn, known = measure.in_turn, measure.known
local program, ms, against, verdict = report.program, report.ms, report.against, report.verdict

local particles, row = report.table("1,000,000 particles, a step", "Against", "lob, one thread", "lob, two threads",
  "Target, on two")

-- `least` is the lowest speed that meets the target, as a multiple of the peer's.
local function step_row(workload, words, least, rounds)
  row(workload, function()
    local lob = program("particles " .. workload)
    local peer, one, two = in_turn(rounds, "luajit tests/bench/peers/particles_peer.lua", lob(1, 1), lob(1, 2))
    assert(one.hash == two.hash, "the particles differ with the number of threads")
    return words, "LuaJIT " .. ms(peer.step), against(peer.step, one.step), against(peer.step, two.step),
      verdict(least .. "×", peer.step / two.step >= least)
  end)
end

step_row("plain", "Bouncing on a plane", 4, 3)
step_row("friction", "With `friction`", 1, 3)
step_row("box", "On a box", 1, 3)
step_row("quadratic", "With `quadratic_drag`", 0.5, 1)
step_row("terrain", "Over a mesh terrain", 0.25, 1)

row("picture", function()
  local OPTIONS = "--stats --ticks 360"
  local old, new = report.scene("swarm.lua", OPTIONS, report.FIRST_RELEASE), report.scene("swarm.lua", OPTIONS)
  local before, one, two = in_turn(3, old(1, 2), new(1, 1), new(1, 2))
  return "On a plane, with its picture", "lob 0.1.0 on two threads, " .. ms(before.frame),
    against(before.frame, one.frame), against(before.frame, two.frame), verdict("1×", two.frame <= before.frame)
end)

row("memory", function()
  local plain = program "particles plain"
  local bytes = (known(plain(10)).megabytes - known(plain()).megabytes) * 2 ^ 20 / 9e6
  return "Memory of one particle", "48 bytes", ("%.0f bytes"):format(bytes), "", verdict("64 bytes", bytes <= 64)
end)

return particles
