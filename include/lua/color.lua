---@meta

---A colour; a CSS name, `#rgb`, `#rrggbb[aa]`, `rrggbb`, `rgb()` or `hsl()` in any letter case; an integer `0xRRGGBB`;
---or a list `{ r, g, b [, a] }` of parts from 0 to 1.
---@alias lob.ColorLike lob.Color|string|integer|number[]

---An immutable sRGB colour. Every part is from 0 to 1.
---@class lob.Color
---@field r number
---@field g number
---@field b number
---@field a number Opacity.
---@operator concat(string): string
local Color = {}

---`#rrggbb`, or `#rrggbbaa` if it is not opaque.
---@return string
function Color:hex() end

---This colour at `t` = 0 and `b` at 1. Beyond those, each part stops at 0 or 1.
---@param b lob.ColorLike
---@param t number
---@return lob.Color
function Color:mix(b, t) end

---A copy with some parts replaced, as in `color:with{ a = 0.5 }`.
---@param parts { r?: number, g?: number, b?: number, a?: number }
---@return lob.Color
function Color:with(parts) end

---The parts in order.
---@return number r
---@return number g
---@return number b
---@return number a
function Color:unpack() end

---Makes a colour from its parts, each from 0 to 1, or from a name or code.
---@class lob.color
---@overload fun(r: number, g: number, b: number, a?: number): lob.Color
---@overload fun(spec: lob.ColorLike): lob.Color
lob.color = {}

---Makes a colour from parts that run from 0 to 1. The hue goes red, green, blue and wraps round.
---@param hue number
---@param saturation number
---@param lightness number
---@param alpha? number Default 1.
---@return lob.Color
function lob.color.hsl(hue, saturation, lightness, alpha) end
