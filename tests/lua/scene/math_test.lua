-- A scene's `math` and `^` are lob's own elementary functions.
local check = require "check"

-- The results are MPFR's, rounded to the nearest. glibc 2.36 gives the next number for each.
check.test("math and ^ round well where the C library does not", function()
  check.equal(math.sin(0.259), 0x1.0642c1d85096fp-2)
  check.equal(math.cos(0.473), 0x1.c7c907eb6a1bdp-1)
  check.equal(math.tan(0.08), 0x1.48617f0ce2c49p-4)
  check.equal(math.asin(0.00571), 0x1.76366c8701c22p-8)
  check.equal(math.acos(0.01994), 0x1.8d04d568200c5p+0)
  check.equal(math.atan(1.846, 1.5), 0x1.c6e17986ef8e2p-1)
  check.equal(math.exp(6.218), 0x1.f5b2e68ac4b7p+8)
  check.equal(math.log(0.6173), -0x1.edfa4e082a6ccp-2)
  check.equal(math.log(0.3076, 2), -0x1.b36c62db88174p+0)
  check.equal(math.log(0.17, 10), -0x1.8a029956904d1p-1)
  check.equal(1.79 ^ 1.5, 0x1.328aaabfd37d8p+1, "folded by the compiler")
  check.equal(tonumber("1.79") ^ 1.5, 0x1.328aaabfd37d8p+1)
end)

-- Only a Lua that was built to be compatible with 5.3 has these.
for name, case in pairs { sinh = { 0.12, 0x1.ecb353d02d5fcp-4 }, cosh = { 0.43, 0x1.1808bc8e60e65p+0 },
  tanh = { 0.02, 0x1.47a2e5a063f19p-6 }, log10 = { 0.17, -0x1.8a029956904d1p-1 } } do
  if math[name] then
    check.test("so does math." .. name, function() check.equal(math[name](case[1]), case[2]) end)
  end
end

check.test("exact results are exact", function()
  for i, case in ipairs { { 2 ^ 10, 1024 }, { 10 ^ 15, 1e15 }, { 10 ^ -3, 0.001 }, { 9 ^ 0.5, 3 }, { (-2) ^ 3, -8 },
    { 0 ^ 0, 1 }, { math.log(8, 2), 3 }, { math.log(1000, 10), 3 }, { math.log(1), 0 }, { math.exp(0), 1 },
    { math.cos(math.pi), -1 }, { math.acos(-1), math.pi }, { 4 * math.atan(1), math.pi } } do
    check.equal(case[1], case[2], "case " .. i)
  end
end)

check.test("NaN is written without its sign, which depends on the processor", function()
  for _, nan in ipairs { 0 / 0, -(0 / 0) } do
    check.equal(tostring(nan), "nan")
    check.equal(("%g %5.1f %s"):format(nan, nan, nan), "nan   nan nan")
    local name = os.tmpname()
    assert(io.open(name, "w")):write(nan):close()
    check.equal(io.lines(name)(), "nan")
    os.remove(name)
  end
  check.raises("bad argument #1 to 'format'", function() return ("%d"):format("x") end)
end)
