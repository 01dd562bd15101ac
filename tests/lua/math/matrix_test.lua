-- `mat2`, `mat3`, `mat4` and `lob.matrix`: constructors, operators and methods.
local check, sample = require "check", require "sample"
local pi, X, Y, Z = math.pi, vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
local square = { nil, mat2, mat3, mat4 }
math.randomseed(3)

check.test("matrices are written by rows and multiply columns", function()
  local m, tall = mat2(1, 2, 3, 4), lob.matrix { { 2, 0 }, { -1, 1 }, { -2, 1 } }
  check.equal(m * mat2(5, 6, 7, 8), mat2(19, 22, 43, 50))
  check.equal(tall * vec2(1, 0), vec3(2, -1, -2))
  check.equal(tall:transpose() * tall, mat2(9, -3, -3, 2))
  check.equal(vec2(tall:size()), vec2(3, 2))
  check.equal(tall:get(3, 1), -2)
  check.equal(tall:row(2), vec2(-1, 1))
  check.equal(tall:column(2), vec3(0, 1, 1))
  check.equal(lob.matrix { { 1, 2, 3 } } * vec3(1), 6)
  check.equal(vec4(m:unpack()), vec4(1, 2, 3, 4))
  check.equal(2 * m + m * 3 - -m, mat2(6, 12, 18, 24))
  check.equal(tostring(tall), "mat3x2(2, 0, -1, 1, -2, 1)")
  check.equal(mat3(m), mat3(1, 2, 0, 3, 4, 0, 0, 0, 1))
  check.equal(mat3(mat4.translate(X)), mat3())
  check.equal(m:near(m * 1.001), false)
  check.equal(m:near(m * 1.001, 0.005), true)
end)

check.test("shapes that do not fit are named", function()
  check.raises("a 2x2 matrix cannot multiply a 3x3 one", function() return mat2() * mat3() end)
  check.raises("a 2x2 matrix cannot be applied to a vec3", function() return mat2() * X end)
  check.raises("differ in shape: 2x2 and 4x4", function() return mat2() + mat4() end)
  check.raises("row 2 has 1 numbers, but row 1 has 2", function() return lob.matrix { { 1, 2 }, { 3 } } end)
  check.raises("at most 4, got 5", function() return lob.matrix { { 1, 2, 3, 4, 5 } } end)
  check.raises("mat2 wants 4 numbers, got 3", function() return mat2(1, 2, 3) end)
  check.raises("wanted a square matrix", function() return lob.matrix { { 1, 2 } }:det() end)
  check.raises("from 1 to 2, got 0", function() return mat2():get(0, 1) end)
  check.raises("would not be finite", function() return mat2() * 1e200 * 1e200 end)
end)

check.test("determinants, and singular matrices", function()
  check.equal(mat2(0, 2, -1.5, 1):det(), 3)
  check.equal(mat3(6, 1, 1, 4, -2, 5, 2, 8, 7):det(), -306)
  local flat = mat2(4, 2, 2, 1)
  check.equal(flat:rank(), 1)
  check.equal(flat:inverse(), nil)
  check.equal(flat:solve(vec2(1, 1)), nil)
  check.equal(mat2():in_basis(flat), nil)
  check.equal(mat2(0, 0, 0, 0):rank(), 0)
  check.equal(mat3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):rank(), 2)
  check.near(mat4.scale(vec3(1e-6)):inverse(), mat4.scale(1e6))
  check.equal(mat4.translate(vec3(1e15)):inverse(), mat4.translate(vec3(-1e15)))
  check.equal(mat2(1, 1, 1, 1 + 1e-10):rank(), 2)
end)

check.test("inverse and solve undo a product", function()
  for i = 1, 600 do
    local size = 2 + i % 3
    local a, b, v = sample.matrix(size, size), sample.matrix(size, size), sample.matrix(size, 1):column(1)
    local tolerance = 1e-13 / math.abs(a:det())
    check.near(a * a:inverse(), square[size](), tolerance)
    check.near(a * a:solve(v), v, tolerance)
    check.near((a * b):det(), a:det() * b:det(), 1e-12)
    check.near(a * b:in_basis(a), b * a, 10 * tolerance)
  end
end)

local function random_scales(size)
  return sample.matrix(size, size, function(r, c) return r == c and 10 ^ sample.number(30) or 0 end)
end

check.test("rank sees through rounding and the scale of rows and columns", function()
  for _ = 1, 3000 do
    local rows, columns = math.random(4), math.random(4)
    local rank = math.random(math.min(rows, columns))
    local m = sample.matrix(rows, rank) * sample.matrix(rank, columns)
    check.equal(m:rank(), rank, m)
    check.equal((random_scales(rows) * m * random_scales(columns)):rank(), rank, m)
  end
end)

check.test("a flattening between two turns has no inverse", function()
  for _ = 1, 2000 do
    local m = mat4.compose(sample.vec3(100), sample.rotation(), vec3(1, 0, 2)) * mat4(sample.rotation())
    check.equal(m:inverse(), nil, m)
  end
end)

check.test("badly scaled rows cost an inverse no precision", function()
  check.near(mat2(1, 1e20, 1, 1):solve(vec2(1e20, 2)), vec2(1, 1))
  check.near(mat3(1, 1e20, 1e20, 1, 1, 0, 1, 0, 1):solve(vec3(5e20, 3, 4)), vec3(1, 2, 3))
  for _ = 1, 300 do
    local m, scales, v = mat3(sample.rotation()), random_scales(3), sample.vec3()
    check.near((scales * m):solve(scales * m * v), v, 1e-12)
  end
end)

check.test("2D builders", function()
  check.near(mat2.rotate(pi / 2) * vec2(1, 0), vec2(0, 1))
  check.equal(mat3.translate { 1, 2 } * mat3.scale { 2, 3 } * vec2(1, 1), vec2(3, 5))
  check.equal(mat3.translate { 1, 2 }:direction(vec2(1, 1)), vec2(1, 1))
  check.near(mat3.rotate(pi / 2, vec2(1, 1)) * vec2(2, 1), vec2(1, 2))
  local from, to = { vec2(1, 1), vec2(4, 2), vec2(0, 5) }, { vec2(-3, 0), vec2(2, 2), vec2(7, -1) }
  for i = 1, 3 do check.near(mat3.between(from, to) * from[i], to[i]) end
  check.equal(mat3.between({ { 0, 0 }, { 0.1, 0.3 }, { 0.3, 0.9 } }, to), nil)
end)

check.test("3D builders", function()
  check.near(mat4.rotate_z(pi / 2) * X, Y)
  check.near(mat4.rotate_y(pi / 2) * X, -Z)
  check.near(mat4.rotate_x(pi / 2) * Y, Z)
  check.near(mat4.rotate(vec3(1), 2 * pi / 3) * X, Y)
  check.near(mat4.rotate(Z, pi / 2, vec3(1, 1, 0)) * vec3(2, 1, 5), vec3(1, 2, 5))
  check.equal(mat4.translate(vec3(10, 0, 0)) * mat4.scale(vec3(2)) * X, vec3(12, 0, 0))
  check.equal(mat4.translate(Y) * vec4(1, 0, 0, 0), vec4(1, 0, 0, 0))
  check.equal(mat4.translate(Y):direction(X), X)
  check.equal(mat4.shear { xy = 2 } * vec3(1, 1, 0), vec3(3, 1, 0))
  check.equal(mat3(mat4.shear { xy = 2, xz = 3, yx = 4, yz = 5, zx = 6, zy = 7 }), mat3(1, 2, 3, 4, 1, 5, 6, 7, 1))
end)

check.test("normals stay square to a sheared surface", function()
  local m, u, v = mat4.translate(X) * mat4.shear { xy = 2, zx = 1 } * mat4.scale { 1, 3, 2 }, vec3(1, 2, 3), Y
  check.near((m:normal_matrix() * u:cross(v)):angle(m:direction(u):cross(m:direction(v))), 0)
  check.equal(mat4.scale(X):normal_matrix(), nil)
end)

check.test("projections map near and far to -1 and 1", function()
  check.near(mat4.frustum(-1, 1, -1, 1, 1, 3) * vec3(1, 1, -1), vec3(1, 1, -1))
  check.near(mat4.frustum(1, 2, 3, 5, 1, 3) * vec3(3, 15, -3), vec3(-1, 1, 1))
  check.near(mat4.ortho(-1, 1, -1, 1, 1, 3) * vec3(1, 1, -1), vec3(1, 1, -1))
  check.near(mat4.ortho(1, 2, 3, 5, 1, 3) * vec3(1, 5, -3), vec3(-1, 1, 1))
  check.near(mat4.perspective(pi / 2, 2, 1, 10) * vec3(20, -10, -10), vec3(1, -1, 1))
  check.raises("its w is 0", function() return mat4.perspective(1, 1, 1, 2) * X end)
  check.raises("in radians", function() return mat4.perspective(60, 1, 1, 2) end)
  check.raises("must differ", function() return mat4.ortho(1, 1, 0, 1, 0, 1) end)
end)

check.test("look_at is a proper rotation, even along up", function()
  local eye, target = vec3(100, 30, 100), vec3(100, 0, 100)
  local view = mat4.look_at(eye, target, Y)
  check.near(view * target, vec3(0, 0, -30))
  check.near(mat3(view) * mat3(view):transpose(), mat3())
  check.near(view:det(), 1)
  check.near(mat4.look_at(5 * X, vec3()) * vec3(0, 1, -2), vec3(2, 1, -5))
  check.equal(mat4.look_at(eye, eye), mat4.translate(-eye))
end)

check.test("decompose undoes compose, with mirrors and flattened axes", function()
  local mirror = mat4.scale(vec3(1, 1, -1))
  check.near(mat4.compose(mirror:decompose()), mirror)
  for i = 0, 399 do
    local position, rotation = sample.vec3(10), sample.rotation()
    local scale = sample.vec3(3) * vec3(i & 1, i >> 1 & 1, i >> 2 & 1)
    local m = mat4.compose(position, rotation, scale)
    check.near(m * vec3(1, 2, 3), position + rotation * (scale * vec3(1, 2, 3)), 1e-13)
    check.near(mat4.compose(m:decompose()), m, 1e-13)
    local _, turn, size = mat4.compose(position, rotation, scale:abs() + 0.1):decompose()
    check.near(turn:angle(rotation), 0, 1e-14)
    check.near(size, scale:abs() + 0.1, 1e-14)
  end
end)
