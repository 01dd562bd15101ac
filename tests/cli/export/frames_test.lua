-- Videos and numbered frames.
local check, picture, process = require "check", require "picture", require "process"

local BARS = [[
  function lob.draw()
    for i, color in ipairs { "#e03020", "#20c040", "#3040e0", "#808080" } do
      screen.rect({ 16 * i - 16, 0 }, { 16, 99 }, { fill = color })
    end
  end
]]

local function listing(folder) return process.shell("LC_ALL=C ls -A " .. process.quote(folder)).out:gsub("\n", " ") end

local function probe(path)
  local fields = {}
  local report = process.shell("ffprobe -v error -count_frames -show_streams -show_format " .. process.quote(path))
  for key, value in report.out:gmatch("([%w_]+)=([^\n]*)") do fields[key] = value end
  return fields
end

-- Runs a scene over an existing a.mp4, with this shell script as the only ffmpeg, or with none.
local function run_with_ffmpeg(script, scene)
  local folder, programs = process.folder(), process.folder()
  process.write(folder .. "/a.mp4", "old")
  process.write(folder .. "/scene.lua", scene or "print('set up')")
  if script then process.shell("chmod +x " .. process.write(programs .. "/ffmpeg", "#!/bin/sh\n" .. script)) end
  local command = process.command("scene.lua", "--out", "a.mp4", "--ticks", 3, "--size", "400x400")
  local run = process.shell(("cd %s && PATH=%s %s"):format(process.quote(folder), process.quote(programs), command))
  check.equal(run.status, 1, run.err)
  check.equal(process.read(folder .. "/a.mp4"), "old")
  check.equal(listing(folder), "a.mp4 scene.lua ")
  return run
end

local function test_video(name, body)
  if process.shell("command -v ffmpeg").status == 0 then check.test(name, body) else check.skip(name, "no ffmpeg") end
end

test_video("a video has even sides, true colours and true speed, whatever its name", function()
  for _, case in ipairs { { "-a:%d.mp4", "h264", 150, 50 }, { "pipe:%04d.webm", "vp9", 24, 24 } } do
    local name, codec, rate, frames = table.unpack(case)
    local path = picture.write(BARS, name, "--size", "63x31", "--rate", rate, "--seconds", 1)
    local video = probe(path)
    check.equal(("%s %s %sx%s"):format(video.codec_name, video.pix_fmt, video.width, video.height),
      codec .. " yuv420p 64x32")
    check.equal(video.color_space, "bt709")
    check.equal(tonumber(video.nb_read_frames), frames)
    check.near(tonumber(video.duration), 1, 0.01)
    local pixels = process.shell(("ffmpeg -v error -i %s -frames:v 1 -f rawvideo -pix_fmt rgb24 -")
      :format(process.quote(path))).out
    for x, color in pairs { [8] = 0xe03020, [24] = 0x20c040, [40] = 0x3040e0, [63] = 0x808080 } do
      for i = 1, 3 do check.near(pixels:byte(3 * (31 * 64 + x) + i), color >> (24 - 8 * i) & 255, 5, name) end
    end
  end
end)

check.test("a missing ffmpeg is reported before the scene runs", function()
  local run = run_with_ffmpeg(nil)
  check.contains(run.err, "needs ffmpeg")
  check.equal(run.out, "")
end)

check.test("when ffmpeg or the scene fails, lob says why and the old file stays", function()
  check.contains(run_with_ffmpeg("echo 'Unknown encoder' >&2; exit 1").err, "ffmpeg failed: Unknown encoder")
  check.contains(run_with_ffmpeg("/bin/cat >/dev/null; echo 'Disk full' >&2; exit 1").err, "Disk full")
  check.contains(run_with_ffmpeg("kill -9 $$").err, "signal 9")
  check.contains(run_with_ffmpeg("exit 0").err, "before the last frame")
  check.contains(run_with_ffmpeg("exec /bin/cat >/dev/null", "function lob.update() error('oops') end").err, "oops")
end)

check.test("numbered frames hold their own ticks, and only %0Nd is a pattern", function()
  local scene = "function lob.draw() lob.gfx.background { lob.tick() / 5, 0, 0 } end"
  local run = process.scene(scene, "--ticks", 2, "--size", "4x4", "--out", "%s%n%%03d.png", "--out", "b%d%4d%0d.png",
    "--out", "c%02d.csv")
  check.equal(run.status, 0, run.err)
  check.equal(listing(run.folder), "%s%n%001.png %s%n%002.png b%d%4d%0d.png c%02d.csv scene.lua ")
  for tick = 1, 2 do
    process.write(run.folder .. "/copy.png", process.read(run.folder .. "/%s%n%00" .. tick .. ".png"))
    check.equal(picture.frames(run.folder .. "/copy.png", 4, 4)[1].at(1, 1), 51 * tick << 16)
  end
  run = process.scene("", "--ticks", 0, "--size", "4x4", "--out", "%02d.png")
  check.equal(listing(run.folder), "00.png scene.lua ")
end)

check.test("frames that cannot be written fail before the run", function()
  for name, cause in pairs { ["none/%04d.png"] = "none/0001.png", ["%099999999999999999999d.png"] = "too long" } do
    local run = process.scene("print('set up')", "--out", name)
    check.equal(run.status, 1)
    check.contains(run.err, cause)
    check.equal(run.out, "")
  end
end)
