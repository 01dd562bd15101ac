-- Runs bad_arguments.lua in the real program, drawing every tick. LOB_SEEDS=FIRST-LAST picks other or more rounds,
-- and adds finalizers that call the API. Those run at no fixed moment, so such a round may not repeat.
local check, process = require "check", require "process"

local first, last = (os.getenv("LOB_SEEDS") or "1-3"):match("^(%d+)-(%d+)$")
local source = ("local API, WITH_FINALIZERS = %s, %s %s"):format(dofile("tests/cli/bind/api_as_data.lua"),
  os.getenv("LOB_SEEDS") ~= nil, process.read("tests/cli/bind/bad_arguments.lua"))

for seed = tonumber(first), tonumber(last) do
  check.test("no call with bad arguments crashes, hangs or hides its line: seed " .. seed, function()
    local result = process.scene(source, "--seed", seed, "--ticks", 40, "--size", "96x64", "--stats", "--timeout", 20,
      "--out", "last.svg", "--out", "run.csv")
    check.equal(result.status, 0, result.out:sub(-600) .. result.err)
    print("# " .. assert(result.out:match("%d+ calls, %d+ refused")))
  end)
end
