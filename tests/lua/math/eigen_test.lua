-- `matrix:eigen`: eigenvalues and eigenvectors.
local check, sample = require "check", require "sample"
math.randomseed(4)

-- Checks the values and that each vector belongs to its value. Returns the vectors as the rows of a matrix.
local function check_eigen(m, wanted, tolerance)
  local values, vectors = m:eigen()
  check.equal(#values, #wanted, m)
  for i, value in ipairs(values) do
    check.near(value, wanted[i], tolerance, m)
    check.near(vectors[i]:length(), 1, 1e-14, m)
    check.near(m * vectors[i], value * vectors[i], tolerance, m)
  end
  return #vectors > 0 and lob.matrix(vectors)
end

local function diagonal(a, b, c)
  return mat3(mat4.scale { a, b, c })
end

-- A basis that is skewed, but far from flat.
local function random_basis()
  return mat3(sample.rotation()) * diagonal(1, 1 + math.random(), 1 + 2 * math.random()) * mat3(sample.rotation())
end

check.test("known 2 x 2 matrices", function()
  check.near(check_eigen(mat2(3, 1, 0, 2), { 2, 3 }, 1e-15):row(2), vec2(1, 0))
  check_eigen(mat2(2, 1, 1, 2), { 1, 3 }, 1e-15)
  check_eigen(mat2.rotate(math.pi / 2), {})
  check_eigen(mat2.rotate(1e-9), {})
  check.equal(check_eigen(mat2.rotate(math.pi), { -1, -1 }, 1e-15):rank(), 2)
  check.equal(check_eigen(mat2(1, 1, 0, 1), { 1, 1 }, 0):rank(), 1)
  check.equal(check_eigen(mat2(0, 0, 0, 0), { 0, 0 }, 0):rank(), 2)
  check_eigen(mat2(0, 1e-20, 1, 0), { -1e-10, 1e-10 }, 1e-20)
  check.raises("wanted a mat2 or a mat3", function() return mat4():eigen() end)
end)

check.test("distinct values, in any basis and at any scale", function()
  for _ = 1, 500 do
    local scale, low = 10 ^ sample.number(200), sample.number(3)
    local a, b, c = low * scale, (low + 0.1 + math.random()) * scale, (low + 1.2 + math.random()) * scale
    check_eigen(diagonal(c, a, b):in_basis(random_basis()), { a, b, c }, 1e-11 * scale)
  end
end)

check.test("axes in very different units", function()
  check_eigen(mat2(0, 1, -1e16, 0), {})
  for _ = 1, 300 do
    local units = diagonal(10 ^ sample.number(20), 10 ^ sample.number(20), 10 ^ sample.number(20))
    local m = diagonal(1, 2, 4):in_basis(random_basis())
    local values, vectors = m:in_basis(units):eigen()
    check.near(vec3(values), vec3(1, 2, 4))
    for i, v in ipairs(vectors) do check.near((m * units * v):angle(units * v), 0, 1e-8, i) end
  end
end)

check.test("close values are told apart", function()
  for i = 1, 500 do
    local gap = 10 ^ -(2 + i % 10)
    local m = diagonal(1, 1 + gap, 3):in_basis(mat3(sample.rotation()))
    local vectors = check_eigen(m, { 1, 1 + gap, 3 }, 1e-13)
    check.near(math.abs(vectors:det()), 1, 1e-3, m)
  end
end)

check.test("a repeated value gets independent vectors", function()
  for _ = 1, 500 do
    local once, twice = math.random(-3, 3), math.random(-3, 3)
    local wanted = { math.min(once, twice), twice, math.max(once, twice) }
    local m = diagonal(twice, once, twice):in_basis(random_basis())
    assert(math.abs(check_eigen(m, wanted, 1e-12):det()) > 0.1, tostring(m))
  end
end)

check.test("a defective value is found, though rounding moves it", function()
  for _ = 1, 500 do
    local turn = mat2.rotate(sample.number(3)) * mat2(1, sample.number(), 0, 2)
    check_eigen(mat2(2, 1, 0, 2):in_basis(turn), { 2, 2 }, 1e-6)
    check_eigen(mat3(2, 1, 0, 0, 2, 0, 0, 0, 5):in_basis(random_basis()), { 2, 2, 5 }, 1e-6)
    check_eigen(mat3(2, 1, 0, 0, 2, 0, 0, 0, 2):in_basis(random_basis()), { 2, 2, 2 }, 1e-6)
    check_eigen(mat3(2, 1, 0, 0, 2, 1, 0, 0, 2):in_basis(random_basis()), { 2, 2, 2 }, 1e-4)
  end
end)

check.test("a rotation's one eigenvector is its axis", function()
  for _ = 1, 500 do
    local axis = sample.vec3():normalized()
    local m = mat3(quat.axis_angle(axis, 3 * 10 ^ (-6 * math.random())))
    check.near(math.abs(check_eigen(m, { 1 }, 1e-13):row(1):dot(axis)), 1, 1e-12)
  end
end)

check.test("small whole matrices have as many real values as their discriminant says", function()
  for _ = 1, 3000 do
    local m = sample.matrix(3, 3, function() return math.random(-2, 2) end)
    local function trace(n) return n:get(1, 1) + n:get(2, 2) + n:get(3, 3) end
    local b, c, d = -trace(m), (trace(m) ^ 2 - trace(m * m)) / 2, -m:det()
    local discriminant = 18 * b * c * d - 4 * b ^ 3 * d + b * b * c * c - 4 * c ^ 3 - 27 * d * d
    local values = m:eigen()
    check.equal(#values, discriminant >= 0 and 3 or 1, m)
    check_eigen(m, values, 1e-11)
    if #values == 3 then check.near(values[1] + values[2] + values[3], -b, 1e-11, m) end
  end
end)
