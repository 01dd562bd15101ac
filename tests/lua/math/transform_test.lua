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

check.test("attach changes the parent and keeps the world pose", function()
  local arm = lob.transform { position = { 10, 0, 0 }, rotation = quat.axis_angle(Z, pi / 2), scale = 2 }
  local cup = lob.transform { position = { 10, 4, 0 } }
  cup:attach(arm)
  check.equal(cup.parent, arm)
  check.near(cup.position, vec3(2, 0, 0))
  check.near(cup.rotation * X, -Y)
  check.near(cup.scale, vec3(0.5, 0.5, 0.5))
  arm.position = vec3()
  cup:attach(nil)
  check.equal(cup.parent, nil)
  check.near(cup:matrix(), mat4.translate(vec3(0, 4, 0)))
end)

check.test("attach keeps the matrix between any two chains of even scales, mirrors included", function()
  local function random_vector() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 6 end
  local function node(parent, scale)
    local rotation = quat.axis_angle(random_vector(), math.random() * 6)
    return lob.transform { position = random_vector(), rotation = rotation, scale = scale, parent = parent }
  end
  for _, mirror in ipairs { vec3(1, 1, 1), vec3(1, -1, 1), vec3(-1, -1, -1) } do
    for _ = 1, 20 do
      local child = node(node(node(nil, 3), 0.5), random_vector())
      local before = child:matrix()
      child:attach(node(node(nil, mirror * 2), 0.7))
      check.near(child:matrix(), before)
    end
  end
end)

check.test("attach keeps a scale that is negative or zero on its own axis, and the rotation with it", function()
  for _, scale in ipairs { vec3(1, -2, 1), vec3(0, 0, 0) } do
    local child = lob.transform { rotation = quat.axis_angle(Z, pi / 2), scale = scale }
    child:attach(lob.transform { scale = 2 })
    check.near(child.scale, scale / 2)
    check.near(child.rotation * X, Y)
  end
end)

check.test("where attach would need a shear, it keeps the place and the X axis", function()
  local child = lob.transform { position = { 4, 3, 0 }, rotation = quat.axis_angle(Z, pi / 4) }
  local stretched = lob.transform { scale = { 2, 1, 1 } }
  child:attach(stretched)
  check.near(child:to_world(vec3()), vec3(4, 3, 0))
  check.near(child:to_world(X), vec3(4, 3, 0) + vec3(1, 1, 0):normalized())
  local before = child:matrix()
  child:attach(stretched)
  check.equal(child:matrix(), before)
end)

check.test("an attach that is refused changes nothing", function()
  local root = lob.transform { position = X }
  local child = lob.transform { position = Y, parent = root }
  local flattened = lob.transform { parent = lob.transform { scale = { 1, 0, 1 } } }
  check.raises("its own ancestor", function() root:attach(child) end)
  check.raises("its own ancestor", function() child:attach(child) end)
  check.raises("a scale of zero", function() child:attach(flattened) end)
  check.raises("transform", function() child:attach(X) end)
  local far = lob.transform { position = { 1e200, 0, 0 } }
  check.raises("not be finite", function() far:attach(lob.transform { scale = 1e-200 }) end)
  check.equal(child.parent, root)
  check.equal(child.position, Y)
  check.equal(far.parent, nil)
end)
