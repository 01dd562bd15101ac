-- `lob.steer`: seek, flee, arrive and pursue.
local check, sample = require "check", require "sample"
local steer, limits = lob.steer, { speed = 5, acceleration = 8 }
math.randomseed(8)

local function mover(position, velocity)
  return { position = position, velocity = velocity or vec3() }
end

-- Steers for some seconds, and calls `watch` with the time after each tick.
local function run(behaviour, self, target, seconds, rate, watch)
  for tick = 1, seconds * rate do
    local acceleration = behaviour(self, target, limits)
    assert(acceleration:length() <= limits.acceleration + 1e-12)
    self.position = self.position + self.velocity / rate + acceleration / (2 * rate * rate)
    self.velocity = self.velocity + acceleration / rate
    target.position = target.position + target.velocity / rate
    assert(self.velocity:length() <= limits.speed + 1e-12)
    if watch then watch(tick / rate) end
  end
end

check.test("seek and flee reach full speed, toward and away", function()
  for behaviour, sign in pairs { [steer.seek] = 1, [steer.flee] = -1 } do
    local self = mover(vec3())
    check.near(behaviour(self, vec3(30, 40, 0), limits), sign * vec3(4.8, 6.4, 0))
    run(behaviour, self, mover(vec3(30, 40, 0)), 4, 60)
    check.near(self.velocity, sign * vec3(3, 4, 0))
  end
end)

check.test("arrive stops on the target and never passes it, at every rate", function()
  for _, rate in ipairs { 30, 60, 144 } do
    for _, distance in ipairs { 0.01, 1, 20 } do
      local self = mover(vec3())
      run(steer.arrive, self, mover(vec3(distance, 0, 0)), 9, rate, function() assert(self.position.x <= distance) end)
      check.near(self.position, vec3(distance, 0, 0), 1e-6)
    end
  end
end)

check.test("arrive keeps pace with a moving target", function()
  local self, target = mover(vec3()), mover(vec3(5, 0, 0), vec3(0, 0, 2))
  run(steer.arrive, self, target, 10, 60)
  check.near(self.position, target.position, 1e-6)
end)

check.test("pursue holds a collision course", function()
  for _ = 1, 50 do
    local velocity, time = sample.vec3():normalized() * limits.speed, 1 + 5 * math.random()
    local target_velocity = sample.vec3(2.5)
    local target = mover((velocity - target_velocity) * time, target_velocity)
    check.near(steer.pursue(mover(vec3(), velocity), target, limits), vec3())
  end
end)

check.test("pursue still chases what it cannot catch", function()
  assert(steer.pursue(mover(vec3()), mover(vec3(9, 0, 0), vec3(20, 0, 0)), limits).x > 0)
  local lead = steer.pursue(mover(vec3()), mover(vec3(9, 0, 0), vec3(0, 20, 0)), limits)
  assert(lead.x > 0 and lead.y > 0)
end)

check.test("targets of every kind, and one at the same point", function()
  local self = mover(vec3())
  for _, target in ipairs { { 1, 0 }, vec2(1, 0), { position = { 1, 0, 0 } }, lob.transform { position = { 1, 0 } } } do
    check.equal(steer.seek(self, target, limits), vec3(8, 0, 0))
  end
  for _, name in ipairs { "seek", "arrive", "pursue" } do check.equal(steer[name](self, self, limits), vec3()) end
  check.equal(steer.flee(self, self, limits):length(), 8)
  check.raises("wanted a body", function() return steer.seek(vec3(), self, limits) end)
  check.raises("wanted a point or a body, got nil", function() return steer.seek(self, nil, limits) end)
end)
