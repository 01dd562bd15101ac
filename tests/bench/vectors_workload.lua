-- For any kind of vector, prints the median CPU time of a step of 2,000 falling points, in milliseconds, and of
-- reading a component, in nanoseconds.
local ROUNDS, STEPS_A_ROUND, READS = 21, 20, 100000

-- A round is long enough to take in several collections.
local function median_seconds(round)
  local times = {}
  for i = 1, ROUNDS do
    local start = os.clock()
    round()
    times[i] = os.clock() - start
  end
  table.sort(times)
  return times[(ROUNDS + 1) // 2]
end

return function(new, size)
  local count, g, dt = math.ceil(2000 * size), new(0.0, -10.0, 0.0), 1 / 60
  local positions, velocities = {}, {}
  for i = 1, count do positions[i], velocities[i] = new(i + 0.0, 0.0, 0.0), new(1.0, 2.0, 3.0) end

  local step = median_seconds(function()
    for _ = 1, STEPS_A_ROUND do
      for i = 1, count do
        local v = velocities[i] + g * dt
        velocities[i], positions[i] = v, positions[i] + v * dt
      end
    end
  end) / STEPS_A_ROUND

  local steps = ROUNDS * STEPS_A_ROUND
  local fallen = (2 * steps - 10 * dt * steps * (steps + 1) / 2) * dt
  assert(math.abs(positions[count].y - fallen) < 1e-6, "the points are in the wrong place")

  local read = median_seconds(function()
    local v, sum = positions[1], 0
    for _ = 1, READS do sum = sum + v.x end
    return sum
  end) / READS

  print(("step %.6g"):format(step * 1e3))
  print(("read %.6g"):format(read * 1e9))
end
