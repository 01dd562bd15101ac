---@meta

---@class lob.World
local World = {}

---What a cell holds: one character in a map of text, and a whole number in a list.
---@alias lob.Sign string|integer

---@class lob.TilesOptions
---@field map string|integer[] Text, top row first. Blank first and last lines, common indentation and the kind of line
---end make no difference, and short rows are filled with spaces. With `width`, a list of numbers in reading order.
---@field legend? table<lob.Sign, lob.TileOptions> A sign with no entry is empty.
---@field size? number A cell's side. Default 1.
---@field position? lob.Vec3Like Of the bottom left corner. Default: the origin.
---@field depth? number A tile's thickness along Z, about `position`. Default: `size`.
---@field width? integer The columns of a list. A number with Tiled's flip flags and no entry of its own becomes the
---plain tile's. That is an error if the plain tile has a `slope`, a `shape` or `one_way`.
---@field data? any Yours.

---An entry of a legend. A tile fills its cell, unless it has a `slope`, or a convex `shape` about the cell's centre.
---@class lob.TileOptions: lob.ColliderOptions
---@field slope? number[] Its heights at the left and the right, from 0 to 1.

---Adds a grid of square cells in the XY plane, and one collider for each entry of the legend.
---@param options lob.TilesOptions
---@return lob.Tiles
function World:tiles(options) end

---A tile map. Column 1, row 1 is its top left.
---@class lob.Tiles
---@field position lob.Vec3Field Of the bottom left corner.
---@field data any
---@field size number Read-only.
---@field columns integer Read-only.
---@field rows integer Read-only.
---@field colliders table<lob.Sign, lob.Collider> A new table of those that have not been removed. Read-only.
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Tiles = {}

---The sign in a cell, or nil outside the map. So it takes whatever `cell` returns.
---@param column? integer
---@param row? integer
---@return lob.Sign?
function Tiles:get(column, row) end

---Changes the sign in a cell, which must be in the map.
---@param column integer
---@param row integer
---@param sign lob.Sign
function Tiles:set(column, row, sign) end

---The cell that holds a point, whatever its Z, or nil outside the map. A body stands for its position.
---@param point lob.Placement
---@return integer? column
---@return integer row
function Tiles:cell(point) end

---The centre of a cell, which must be in the map.
---@param column integer
---@param row integer
---@return lob.Vec3
function Tiles:center(column, row) end

---The centres of the cells that hold a sign, in reading order.
---@param sign lob.Sign
---@return lob.Vec3[]
function Tiles:find(sign) end

---Takes it and its colliders out of their world. Its cells can still be read and written. Harmless twice.
function Tiles:remove() end
