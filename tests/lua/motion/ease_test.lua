-- `lob.ease`: the easing functions.
local check = require "check"

check.test("the easings have Penner's values", function()
  local quarter_in = {
    quad = 1 / 16, cubic = 1 / 64, quart = 1 / 256, quint = 1 / 1024, sine = 0.0761204675, expo = 0.0055242717,
    circ = 0.0317541634, back = -0.0641365625, elastic = -0.0055242717, bounce = 0.02734375,
  }
  local eighth_in_out = { back = (3.5949095 / 64 - 2.5949095 / 16) / 2, elastic = -0.0013810679 }
  for name, value in pairs(quarter_in) do
    check.near(lob.ease[name .. "_in"](0.25), value, 1e-9, name)
    check.near(lob.ease[name .. "_out"](0.75), 1 - value, 1e-9, name)
    check.near(lob.ease[name .. "_in_out"](0.125), eighth_in_out[name] or value / 2, 1e-9, name)
    check.near(lob.ease[name .. "_in_out"](0.875), 1 - (eighth_in_out[name] or value / 2), 1e-9, name)
  end
  for t, value in pairs { [1] = 1, [1.5] = 0.75, [2] = 1, [2.25] = 0.9375, [2.5] = 1, [2.625] = 0.984375 } do
    check.near(lob.ease.bounce_out(t / 2.75), value)
  end
  check.equal(lob.ease.linear(0.3), 0.3)
end)

check.test("all 31 easings run from 0 to 1 without a jump, and stay there", function()
  local count = 0
  for name, ease in pairs(lob.ease) do
    count = count + 1
    check.equal(vec4(ease(-1), ease(0), ease(1), ease(2)), vec4(0, 0, 1, 1), name)
    for i = 1, 1000 do check.near(ease(i / 1000), ease((i - 1) / 1000), 0.05, name) end
  end
  check.equal(count, 31)
  check.raises("did you mean 'quad_in'?", function() return lob.ease.quadin end)
end)
