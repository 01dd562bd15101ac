-- `lob.transform`: transform hierarchies.
local check = require "check"
local pi, X, Y, Z = math.pi, vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

check.test("a transform follows its parents", function()
  local arm = lob.transform { position = { 10, 0, 0 }, rotation = quat.axis_angle(Z, pi / 2), scale = 2 }
  local hand = lob.transform { position = X, parent = arm }
  check.near(hand:to_world(Y), vec3(8, 2, 0))
  check.near(hand:to_local(vec3(8, 2, 0)), Y)
  check.near(hand:matrix(), arm:matrix() * mat4.translate(X))
  arm.scale = vec3(1, 2, 3)
  hand:look_at(vec3(3, 4, 5))
  check.near(hand:to_local(vec3(3, 4, 5)):normalized(), -Z)
  check.raises("its own ancestor", function() arm.parent = hand end)
  arm.scale = 0
  check.equal(hand:to_local(X), nil)
  check.equal(hand.parent, arm)
  hand.parent = nil
  check.equal(hand:to_world(vec3()), X)
end)
