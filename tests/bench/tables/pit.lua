-- A pile of spheres, against Bullet.
local measure, report = require "measure", require "report"
local in_turn, known = measure.in_turn, measure.known
local program, ms, verdict, race = report.program, report.ms, report.verdict, report.race

local pits, row = report.table("Workload", "Peer", "lob, one thread", "lob, two threads", "Target")

local pit = program "pit"

local PIT_PEER = "build/release/tests/bench/pit_peer"

row("pit", function()
  local peer = known(PIT_PEER) -- one run of it takes as long as all of lob's
  local one, two = in_turn(3, pit(1, 1), pit(1, 2))
  assert(one.hash == two.hash, "the pit differs with the number of threads")
  return "10,000 spheres in a pit, a step", "Bullet " .. ms(peer.step), race(peer.step, one.step, two.step, 5, 10)
end)

row("pit", function()
  local function ending(run)
    return ("%d escaped; overlap %.1f%% at worst, %.1f%% on average")
      :format(run.escaped, run.worst_overlap, run.mean_overlap)
  end
  local one = known(pit())
  return "The pit at its end", ending(known(PIT_PEER)), ending(one), "the same",
    verdict("none, under 5% of the radius", one.escaped == 0 and one.worst_overlap < 5)
end)

return pits
