-- `lob.uniform` and `lob.random_direction`.
local check = require "check"

check.test("uniform and random_direction follow math.randomseed", function()
  local function draw(seed)
    math.randomseed(seed)
    return vec4(lob.random_direction(), lob.uniform(0, 1))
  end
  check.equal(draw(1), draw(1))
  check.equal(draw(1) == draw(2), false)
  check.near(draw(3).xyz:length(), 1)
end)

check.test("uniform spreads floats evenly", function()
  math.randomseed(9)
  local counts = { 0, 0, 0, 0 }
  for _ = 1, 8000 do
    local bin = math.floor(lob.uniform(1, 5))
    counts[bin] = counts[bin] + 1
  end
  check.near(vec4(counts), vec4(2000), 200)
  check.equal(tostring(lob.uniform(2, 2)), "2.0")
  check.raises("wanted a number, got nothing", function() return lob.uniform(1) end)
end)
