-- The engine calls none of the C library's functions whose results differ between systems.
local check, process = require "check", require "process"

local INEXACT = [[sin cos sincos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1
  log log2 log10 log1p pow cbrt hypot erf erfc tgamma lgamma]]

local is_inexact = {}
for name in INEXACT:gmatch("%S+") do
  for _, suffix in ipairs { "", "f", "l" } do is_inexact[name .. suffix] = true end
end

-- The calls in these files of the build for which `is_banned(name, object)` holds, one a line.
local function banned_calls(files, is_banned)
  local listing = process.shell('cd "$LOB_BUILD/engine" && nm -uA ' .. files)
  check.equal(listing.status, 0, listing.err)
  local found, count = {}, 0
  for object, name in listing.out:gmatch("(%S+):%s+U ([%w_]+)") do
    count = count + 1
    if is_banned(name, object) then found[#found + 1] = object .. " calls " .. name end
  end
  assert(count > 100, "nm's list was not understood")
  return table.concat(found, "\n")
end

local ARCHIVES = "liblob-core.a bind/liblob-bind.a liblob-program.a"

check.test("the engine takes its elementary functions from base/elementary/real.h", function()
  check.equal(banned_calls(ARCHIVES, function(name) return is_inexact[name] end), "")
end)

check.test("the program takes none from the C library, even for Lua", function()
  check.equal(banned_calls("lob", function(name) return is_inexact[name] end), "")
end)

check.test("the engine sorts with stable_sort", function()
  check.equal(banned_calls(ARCHIVES, function(name) return name == "qsort" end), "")
end)

-- C lets `fmin` and `fmax` give either of 0 and -0. That does no harm in app/, where no scene sees it.
check.test("the engine takes real_min and real_max for fmin and fmax", function()
  local function is_banned(name, object)
    return (name:find("^fmin") or name:find("^fmax")) and not object:find("[:/]app_")
  end
  check.equal(banned_calls(ARCHIVES, is_banned), "")
end)
