-- Turning bodies in lob, Bullet and Jolt.
local measure, report = require "measure", require "report"
local in_turn, known = measure.in_turn, measure.known
local program, number, ms, against = report.program, report.number, report.ms, report.against
local race = report.race

local bodies, row = report.table("Scene", "Engine", "One thread", "Two threads", "At the end", "Target")

local has_jolt = os.execute("test -x build/release/tests/bench/bodies_jolt")

-- `ending` describes a run's last state. The two targets, if any, are ratios to Jolt on one thread.
local function bodies_rows(name, words, ending, least_one, least_two)
  local lob, jolt = program("bodies " .. name), program("bodies_jolt " .. name)
  local function quality(run)
    return ("%d lost; mean speed %s m/s; %s"):format(run.lost, number(run.speed), ending(run))
  end
  local runs
  local function raced()
    runs = runs or has_jolt and { in_turn(3, lob(1, 1), lob(1, 2), jolt(1, 1), jolt(1, 2)) }
      or { in_turn(3, lob(1, 1), lob(1, 2)) }
    return table.unpack(runs)
  end

  row(name, function()
    local run = known(program("bodies_bullet " .. name)())
    return words, "Bullet", ms(run.step), "", quality(run), ""
  end)
  if has_jolt then
    row(name, function()
      local _, _, one, two = raced()
      return words, "Jolt", ms(one.step), ms(two.step), quality(one), ""
    end)
  end
  row(name, function()
    local one, two, peer = raced()
    assert(one.hash == two.hash, "the bodies differ with the number of threads")
    if not peer then return words, "lob", ms(one.step), ms(two.step), quality(one), "" end
    local verdicts = least_one and select(3, race(peer.step, one.step, two.step, least_one, least_two)) or ""
    return words, "lob", against(peer.step, one.step), against(peer.step, two.step), quality(one), verdicts
  end)
end

local function mm(metres) return number(metres * 1000) .. " mm" end

bodies_rows("heap", "A heap of 4,000 boxes", function(run) return "mean height " .. mm(run.height) end, 2, 3.5)
bodies_rows("pyramid", "A pyramid of 1,275 cubes", function(run) return "the top moved " .. mm(run.top_shift) end)
bodies_rows("joints", "2,500 spheres on 4,950 sockets", function(run)
  return ("gaps %s at worst, %s on average"):format(mm(run.worst_gap), mm(run.mean_gap))
end)

return bodies
