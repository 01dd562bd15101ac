-- `lob.shape.hull`, and the flat shapes of 2D scenes.
local check = require "check"
local mesh, shape = lob.mesh, lob.shape

check.test("a hull fills a mesh's hollows, and has its faces as a mesh", function()
  local hull = shape.hull(mesh.extrude{ points = { { 0, 0 }, { 2, 0 }, { 2, 1 }, { 1, 1 }, { 1, 2 }, { 0, 2 } } })
  check.equal(hull.kind, "hull")
  check.equal(hull.size, nil)
  check.equal(tostring(hull), "shape.hull(10 vertices)")
  check.equal(tostring(hull.mesh), "mesh(10 vertices, 15 edges, 7 faces)")
  check.near(hull.mesh:volume(), 3.5)
  check.near(hull:distance{ 1.25, 0, 1.25 }, -0.5 / 2 ^ 0.5)
end)

check.test("hulls with the same vertices are equal", function()
  local hull = shape.hull{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
  check.equal(hull, shape.hull{ vec3(0, 0, 1), vec3(0.1), vec2(0, 1), vec3(), vec2(1, 0), vec3() })
  check.equal(hull == shape.hull{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 2 } }, false)
  check.equal(hull == shape.mesh(hull.mesh), false)
end)

check.test("a rectangle is the same as a box or as a hull", function()
  check.equal(shape.box{ size = { 4, 2 } }.size, vec3(4, 2, 0))
  for _, flat in ipairs{ shape.box{ size = vec2(4, 2) }, shape.hull{ { -2, -1 }, { 2, 1 }, { 2, -1 }, { -2, 1 } } } do
    for i = -10, 10 do check.equal(flat:contains{ i / 5, i / 10 } and flat:contains{ i / 5, -i / 10 }, true) end
    check.equal(flat:contains{ 2.1, 0 } or flat:contains{ 0, 0, 0.1 }, false)
    check.near(flat:distance{ 5, 5 }, 5)
    check.near(flat:distance{ 1, 0, -3 }, 3)
    check.near(flat:closest{ 1, 4, 2 }, vec3(1, 1, 0))
    check.near(flat:raycast({ -5, 0.5 }, { 1, 0 }).normal, vec3(-1, 0, 0))
    check.near(flat:raycast({ 0, 0 }, { 0, 1 }).point, vec3(0, 1, 0))
    check.equal(flat:raycast({ -5, 1.5 }, { 1, 0 }) or flat:raycast({ -5, 0, 1 }, { 1, 0 }), nil)
    for z = -1, 1, 2 do check.near(flat:raycast({ 1, 0, z }, { 0, 0, -z }).normal, vec3(0, 0, z)) end
    check.equal(flat:overlaps(shape.hull{ { 0, 0 }, { 0.1, 0 }, { 0, 0.1 } }), true)
    check.equal(flat:overlaps(shape.hull{ { 1.5, 2 }, { 3, 0.5 }, { 3, 2 } }), false)
    check.equal(flat:overlaps(shape.box{ center = { 2, 1 }, size = { 1, 1 } }), true)
    check.equal(flat:overlaps(shape.sphere{ center = { 3, 2 }, radius = 1.4 }), false)
  end
end)

check.test("a frustum sees a hull, from inside too", function()
  local frustum = shape.frustum(mat4.frustum(-1, 1, -1, 1, 1, 3))
  check.equal(frustum:overlaps(shape.hull(mesh.box{ size = 100 })), true)
  check.equal(frustum:overlaps(shape.hull(mesh.box{ size = 1.9 })), false)
end)

check.test("bad input is named", function()
  check.raises("a list of points or a mesh", function() shape.hull(3) end)
  check.raises("3", function() shape.hull{ { 0, 0 }, { 1, 0 } } end)
  check.raises("one line", function() shape.hull{ { 0, 0 }, { 1, 1 }, { 2, 2 } } end)
  check.raises("finite", function() shape.hull{ { 0, 0 }, { 1, 0 }, { 0, 0 / 0 } } end)
  check.raises("limit of 1e+30", function() shape.hull{ { 0, 0 }, { 1e31, 0 }, { 0, 1e31 } } end)
  check.raises("limit of 4096", function() shape.hull(mesh.icosphere{ detail = 30 }) end)
end)
