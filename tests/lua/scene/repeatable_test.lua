-- What scenes have in place of the parts of Lua that differ from run to run.
local check = require "check"

local function keys_of(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  return keys
end

check.test("pairs goes through numbers, strings, false, true, then objects by age", function()
  local wanted = { -math.huge, -1, 0.5, 2, 10, (1 << 53) + 1, (1 << 53) + 2, math.maxinteger, 2.0 ^ 63,
    "", "B", "a", "a\0", "ab", "é", false, true }
  for i = 1, 200 do
    local makers = { function() return {} end, function() return function() return i end end, vec3,
      function() return coroutine.create(print) end, lob.transform }
    wanted[#wanted + 1] = makers[i % #makers + 1]()
    if i % 7 == 0 then collectgarbage() end
  end
  local t = {}
  for i = #wanted, 1, -1 do t[wanted[i]] = i end
  local keys = keys_of(t)
  check.equal(#keys, #wanted)
  for i, key in ipairs(keys) do check.equal(t[key], i) end
end)

check.test("pairs skips keys cleared on the way, and honours __pairs", function()
  for _, t in ipairs{ { 1, 2, 3, 4 }, { 1, 2, 3, 4, a = nil, [9] = 1 } } do
    local seen = {}
    for key in pairs(t) do
      t[2], t[9], t[key] = nil, nil, nil
      seen[#seen + 1] = key
    end
    check.equal(table.concat(seen, " "), "1 3 4")
  end
  check.equal(keys_of(setmetatable({}, { __pairs = function() return ipairs{ 7 } end }))[1], 1)
  local resume = coroutine.wrap(keys_of)
  resume(setmetatable({}, { __pairs = function() return ipairs(coroutine.yield()) end }))
  check.equal(#resume{ 7, 8 }, 2)
end)

check.test("table.sort is stable, and survives a wrong comparison", function()
  local list = {}
  for i = 1, 1000 do list[i] = { key = math.random(10), place = i } end
  table.sort(list, function(a, b) return a.key < b.key end)
  for i = 2, #list do
    local a, b = list[i - 1], list[i]
    check.equal(a.key < b.key or (a.key == b.key and a.place < b.place), true)
  end
  local numbers = { 3, 1, 2, 5, 4 }
  table.sort(numbers, function() return true end)
  table.sort(numbers)
  check.equal(table.concat(numbers), "12345")
end)

check.test("math.random keeps to its range and follows its seed", function()
  math.randomseed(7)
  local first, seen = math.random(), {}
  for _ = 1, 200 do seen[math.random(-1, 1)], seen[10 + math.random(2)] = true, true end
  check.equal(table.concat(keys_of(seen), " "), "-1 0 1 11 12")
  math.randomseed(7)
  check.equal(math.random(), first)
  check.raises("interval is empty", function() math.random(2, 1) end)
end)

check.test("coroutines pass values and errors as Lua's own do", function()
  local double = coroutine.wrap(function(x) while true do x = coroutine.yield(2 * x) end end)
  check.equal(double(2) + double(5), 14)
  local problem = {}
  check.equal(select(2, pcall(coroutine.wrap(function() error(problem) end))), problem)
  check.equal(coroutine.close(coroutine.create(print)), true)
end)

check.test("vectors join to text at any ordinary depth of calls, in coroutines too", function()
  local v = vec2(1, 2)
  local function join(depth)
    if depth > 0 then return (join(depth - 1)) end
    return "a" .. v .. "b" .. v .. "c"
  end
  for depth = 0, 300 do
    collectgarbage()
    check.equal(join(depth), "avec2(1, 2)bvec2(1, 2)c")
    check.equal(coroutine.wrap(join)(depth % 60), "avec2(1, 2)bvec2(1, 2)c")
    check.equal(select(2, coroutine.resume(coroutine.create(join), depth % 60)), "avec2(1, 2)bvec2(1, 2)c")
  end
end)
