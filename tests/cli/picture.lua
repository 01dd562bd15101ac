-- Pictures that the program wrote, decoded by ImageMagick.
local process = require "process"

local picture = {}

-- The frames of a file, each with `at(x, y)` → 0xRRGGBB, counted from 0, and `lit()` → the bounds of what is not black.
function picture.frames(path, width, height)
  local decoded = process.shell(("convert %s -coalesce -depth 8 rgb:-"):format(process.quote(path)))
  assert(decoded.status == 0 and #decoded.out % (3 * width * height) == 0, decoded.err)
  local frames = {}
  for start = 1, #decoded.out, 3 * width * height do
    local frame = {}
    function frame.at(x, y) return (string.unpack(">I3", decoded.out, start + 3 * (y * width + x))) end
    function frame.lit()
      local left, top, right, bottom = width, height, 0, 0
      for y = 0, height - 1 do
        for x = 0, width - 1 do
          if frame.at(x, y) ~= 0 then
            left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x + 1), y + 1
          end
        end
      end
      return { left = left, top = top, right = right, bottom = bottom }
    end
    frames[#frames + 1] = frame
  end
  return frames
end

-- Black, 200 units square, seen from the origin along -Z, so that (1, 0, -1) lies on the right edge.
picture.STAGE = [[
local gfx, screen = lob.gfx, lob.screen
lob.config { size = vec2(200, 200) }
lob.camera:set { position = vec3(), target = vec3(0, 0, -1), fov = math.pi / 2 }
gfx.background("black")
]]

-- Runs `text` on that stage, and returns the path of the file that it wrote.
function picture.write(text, name, ...)
  local run = process.scene(picture.STAGE .. text, "--out", name, ...)
  assert(run.status == 0, run.err)
  return run.folder .. "/" .. name
end

function picture.of(text, ticks)
  return picture.frames(picture.write(text, "out.png", "--ticks", ticks or 0), 200, 200)[1]
end

return picture
