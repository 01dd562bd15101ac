---@meta

---An immutable matrix of any shape up to 4 × 4, with `+ - *`, unary minus and `==`. Vectors are columns, so `a * b`
---applies `b` first. A square matrix one size larger than a vector moves it as a point, with the divide by w.
---@class lob.Matrix
---@operator add(lob.Matrix): lob.Matrix
---@operator sub(lob.Matrix): lob.Matrix
---@operator mul(lob.Matrix): lob.Matrix
---@operator mul(number): lob.Matrix
---@operator mul(lob.Vec2): lob.Vec2
---@operator mul(lob.Vec3): lob.Vec3
---@operator mul(lob.Vec4): lob.Vec4
---@operator unm: lob.Matrix
---@operator concat(string): string
local Matrix = {}

---One entry. Rows and columns count from 1.
---@param row integer
---@param column integer
---@return number
function Matrix:get(row, column) end

---A row as a vector, or as a number if it has one entry.
---@param i integer
---@return any
function Matrix:row(i) end

---A column as a vector, or as a number if it has one entry.
---@param i integer
---@return any
function Matrix:column(i) end

---The shape.
---@return integer rows
---@return integer columns
function Matrix:size() end

---The entries, row by row.
---@return number ...
function Matrix:unpack() end

---Rows become columns.
---@return lob.Matrix
function Matrix:transpose() end

---The determinant of a square matrix: how it scales area or volume, negative for a mirror.
---@return number
function Matrix:det() end

---How many rows are independent, whatever their scale and allowing for rounding.
---@return integer
function Matrix:rank() end

---The matrix that undoes this square one; nil if it is singular.
---@return lob.Matrix?
function Matrix:inverse() end

---The `x` for which `m * x` is `v`, in a square matrix of `v`'s size; nil if it is singular.
---@generic V
---@param v V
---@return V?
function Matrix:solve(v) end

---Applies the matrix to a direction, which translation leaves alone.
---@generic V
---@param v V
---@return V
function Matrix:direction(v) end

---The 3 × 3 that carries normals for this `mat3` or `mat4`; nil if it is singular.
---@return lob.Matrix?
function Matrix:normal_matrix() end

---Whether each entry is within `tolerance` of `b`'s.
---@param b lob.Matrix
---@param tolerance? number Default 1e-9.
---@return boolean
function Matrix:near(b, tolerance) end

---The same map in the coordinates of `a`'s columns, a⁻¹ m a; nil if `a` is singular.
---@param a lob.Matrix
---@return lob.Matrix?
function Matrix:in_basis(a) end

---The real eigenvalues of a 2 × 2 or 3 × 3, ascending and repeated by multiplicity, and a unit eigenvector for each.
---Where there are too few independent vectors, as in a shear, one repeats.
---@return number[] values
---@return any[] vectors
function Matrix:eigen() end

---What `mat4.compose` takes. A mirror shows as a negative x scale; shear and perspective are lost.
---@return lob.Vec3 position
---@return lob.Quat rotation
---@return lob.Vec3 scale
function Matrix:decompose() end

---Makes a matrix of any shape from one to four rows, as in `lob.matrix{ {2, 0}, {-1, 1}, {-2, 1} }`.
---@param rows lob.VectorLike[]
---@return lob.Matrix
function lob.matrix(rows) end

---Makes a 2 × 2 matrix from its entries row by row, or from another's top left. With no arguments it is the identity.
---@class lob.mat2
---@overload fun(a: number, b: number, c: number, d: number): lob.Matrix
---@overload fun(from?: lob.Matrix): lob.Matrix
mat2 = {}
lob.mat2 = mat2

---A counter-clockwise turn of the plane.
---@param angle number
---@return lob.Matrix
function mat2.rotate(angle) end

---Makes a 3 × 3 matrix from nine entries row by row, a quaternion, or another matrix cut or filled out to size.
---With no arguments it is the identity.
---@class lob.mat3
---@overload fun(...: number): lob.Matrix
---@overload fun(from?: lob.Matrix|lob.Quat): lob.Matrix
mat3 = {}
lob.mat3 = mat3

---Moves 2D points.
---@param offset lob.Vec2Like
---@return lob.Matrix
function mat3.translate(offset) end

---Scales 2D points about the origin.
---@param scale lob.Vec2Like|number
---@return lob.Matrix
function mat3.scale(scale) end

---Turns 2D points counter-clockwise.
---@param angle number
---@param pivot? lob.Vec2Like Default: the origin.
---@return lob.Matrix
function mat3.rotate(angle, pivot) end

---The affine map that takes one triangle's three corners to another's; nil if `from` has no area.
---@param from lob.Vec2Like[]
---@param to lob.Vec2Like[]
---@return lob.Matrix?
function mat3.between(from, to) end

---Makes a 4 × 4 matrix from sixteen entries row by row, a quaternion, or a smaller matrix filled out to size.
---With no arguments it is the identity.
---@class lob.mat4
---@overload fun(...: number): lob.Matrix
---@overload fun(from?: lob.Matrix|lob.Quat): lob.Matrix
mat4 = {}
lob.mat4 = mat4

---Moves points.
---@param offset lob.Vec3Like
---@return lob.Matrix
function mat4.translate(offset) end

---Scales about the origin.
---@param scale lob.Vec3Like|number
---@return lob.Matrix
function mat4.scale(scale) end

---Turns +Y toward +Z.
---@param angle number
---@return lob.Matrix
function mat4.rotate_x(angle) end

---Turns +Z toward +X.
---@param angle number
---@return lob.Matrix
function mat4.rotate_y(angle) end

---Turns +X toward +Y.
---@param angle number
---@return lob.Matrix
function mat4.rotate_z(angle) end

---Turns counter-clockwise with `axis` pointing at you.
---@param axis lob.Vec3Like
---@param angle number
---@param pivot? lob.Vec3Like Default: the origin.
---@return lob.Matrix
function mat4.rotate(axis, angle, pivot) end

---Slants space. With `xy`, x gains that much for each unit of y, and so on; each is 0 by default.
---@param amounts { xy?: number, xz?: number, yx?: number, yz?: number, zx?: number, zy?: number }
---@return lob.Matrix
function mat4.shear(amounts) end

---Scales, then turns, then moves.
---@param position lob.Vec3Like
---@param rotation? lob.Quat Default: no turn.
---@param scale? lob.Vec3Like|number Default 1.
---@return lob.Matrix
function mat4.compose(position, rotation, scale) end

---A view matrix, which puts `eye` at the origin and `target` along -Z. Looking along `up` picks another up.
---@param eye lob.Vec3Like
---@param target lob.Vec3Like
---@param up? lob.Vec3Like Default +Y.
---@return lob.Matrix
function mat4.look_at(eye, target, up) end

---A perspective projection. Like the next two, it maps the distances `near` and `far` to depths -1 and 1.
---@param fovy number The whole vertical angle, in radians.
---@param aspect number Width over height.
---@param near number
---@param far number
---@return lob.Matrix
function mat4.perspective(fovy, aspect, near, far) end

---A perspective projection through this rectangle on the near plane.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return lob.Matrix
function mat4.frustum(left, right, bottom, top, near, far) end

---A parallel projection of this box.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return lob.Matrix
function mat4.ortho(left, right, bottom, top, near, far) end
