-- `lob.noise`.
local check = require "check"

check.test("noise depends only on its arguments", function()
  local before = lob.noise(1.5)
  math.randomseed(77)
  check.equal(lob.noise(1.5, 0, 0), before)
  check.equal(lob.noise(1.5, 0, 1) == before, false)
  check.raises("wanted a finite number", function() return lob.noise(0, 1 / 0) end)
end)
