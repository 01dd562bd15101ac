---@meta

---A `vec2`, or a list of two numbers.
---@alias lob.Vec2Like lob.Vec2|number[]

---A `vec3`, a `vec2` (z is 0), or a list of two or three numbers.
---@alias lob.Vec3Like lob.Vec3|lob.Vec2|number[]

---A vector of any size, or a list of two to four numbers.
---@alias lob.VectorLike lob.Vec2|lob.Vec3|lob.Vec4|number[]

---A colour; a CSS name, `#rgb`, `#rrggbb[aa]`, `rrggbb`, `rgb()` or `hsl()` in any letter case; an integer `0xRRGGBB`;
---or a list `{ r, g, b [, a] }` of parts from 0 to 1.
---@alias lob.ColorLike lob.Color|string|integer|number[]

---Where something goes: a point, a `mat4`, a transform, a body or a collider.
---@alias lob.Placement lob.Vec3Like|lob.Matrix|lob.Transform|lob.Body|lob.Collider

---`"XYZ"` is the matrix Rx Ry Rz, so it turns about Z first.
---@alias lob.EulerOrder "XYZ"|"XZY"|"YXZ"|"YZX"|"ZXY"|"ZYX"

---What vectors of every size share. They are immutable values, with `+ - * /` (by component, or with a number),
---unary minus, `==`, `#`, `tostring` and `..`. Components read as `v.x` or `v[1]`. Any two to four of `x y z w 0 1`
---make a swizzle, such as `v.xz` or `v.x0z`. Arithmetic between different sizes raises an error.
---@class lob.Vector
---@field [integer] number
local Vector = {}

---The sum of the products of the components.
---@param b lob.VectorLike
---@return number
function Vector:dot(b) end

---The distance from the origin.
---@return number
function Vector:length() end

---The square of the length.
---@return number
function Vector:length2() end

---The distance to the point `b`.
---@param b lob.VectorLike
---@return number
function Vector:distance(b) end

---The square of the distance to the point `b`.
---@param b lob.VectorLike
---@return number
function Vector:distance2(b) end

---The same direction with length 1. Zero stays zero.
---@generic V
---@param self V
---@return V
function Vector:normalized() end

---The angle to `b`, from 0 to π; 0 if either is zero.
---@param b lob.VectorLike
---@return number
function Vector:angle(b) end

---This vector at `t` = 0, `b` at 1, and the same line beyond.
---@generic V
---@param self V
---@param b lob.VectorLike
---@param t number
---@return V
function Vector:lerp(b, t) end

---The part that lies along `onto`; zero if that is zero.
---@generic V
---@param self V
---@param onto lob.VectorLike
---@return V
function Vector:project(onto) end

---The mirror image in a plane whose `normal` may have any length.
---@generic V
---@param self V
---@param normal lob.VectorLike
---@return V
function Vector:reflect(normal) end

---The same direction, no longer than `max`.
---@generic V
---@param self V
---@param max number
---@return V
function Vector:limit(max) end

---The smaller of each pair of components.
---@generic V
---@param self V
---@param b lob.VectorLike
---@return V
function Vector:min(b) end

---The larger of each pair of components.
---@generic V
---@param self V
---@param b lob.VectorLike
---@return V
function Vector:max(b) end

---Each component without its sign.
---@generic V
---@param self V
---@return V
function Vector:abs() end

---A copy with some components replaced, as in `v:with{ y = 0 }`.
---@generic V
---@param self V
---@param components { x?: number, y?: number, z?: number, w?: number }
---@return V
function Vector:with(components) end

---The components in order.
---@return number ...
function Vector:unpack() end

---Whether each component is within `tolerance` of `b`'s.
---@param b lob.VectorLike
---@param tolerance? number Default 1e-9.
---@return boolean
function Vector:near(b, tolerance) end

---A point or direction in the plane, which also serves as a complex number.
---@class lob.Vec2: lob.Vector
---@field x number
---@field y number
---@field ["xx"|"xy"|"yx"|"yy"|"x0"] lob.Vec2
---@field ["xy0"|"xy1"|"x0y"|"x1y"|"yx0"|"y0x"|"x00"] lob.Vec3
---@field ["xy00"|"xy01"|"xyxy"|"xxyy"] lob.Vec4
---@operator add(lob.Vec2|number): lob.Vec2
---@operator sub(lob.Vec2|number): lob.Vec2
---@operator mul(lob.Vec2|number): lob.Vec2
---@operator div(lob.Vec2|number): lob.Vec2
---@operator unm: lob.Vec2
---@operator len: integer
---@operator concat(string): string
local Vec2 = {}

---The signed area of the parallelogram on the two: positive when `b` lies counter-clockwise.
---@param b lob.Vec2Like
---@return number
function Vec2:cross(b) end

---The turn to `b`, from -π to π; positive is counter-clockwise.
---@param b lob.Vec2Like
---@return number
function Vec2:signed_angle(b) end

---The angle from +X, from -π to π.
---@return number
function Vec2:heading() end

---This point turned counter-clockwise.
---@param angle number
---@param pivot? lob.Vec2Like Default: the origin.
---@return lob.Vec2
function Vec2:rotate(angle, pivot) end

---The complex product: lengths multiply and headings add.
---@param b lob.Vec2Like
---@return lob.Vec2
function Vec2:cmul(b) end

---Makes a `vec2`. One number fills both components, and none gives zero.
---@class lob.vec2
---@overload fun(x: number, y: number): lob.Vec2
---@overload fun(all?: number|lob.Vec2Like): lob.Vec2
vec2 = {}
lob.vec2 = vec2

---The point at this distance from the origin and angle from +X.
---@param radius number
---@param angle number
---@return lob.Vec2
function vec2.polar(radius, angle) end

---A point or direction in space, which is right-handed with Y up and forward along -Z.
---@class lob.Vec3: lob.Vector
---@field x number
---@field y number
---@field z number
---@field ["xx"|"xy"|"xz"|"yx"|"yy"|"yz"|"zx"|"zy"|"zz"|"x0"] lob.Vec2
---@field ["xyz"|"xzy"|"yxz"|"yzx"|"zxy"|"zyx"|"xxx"|"yyy"|"zzz"] lob.Vec3
---@field ["x0z"|"x1z"|"xy0"|"xy1"|"xz0"|"x0y"|"z0x"|"zy0"|"x00"] lob.Vec3
---@field ["xyz0"|"xyz1"] lob.Vec4
---@operator add(lob.Vec3|number): lob.Vec3
---@operator sub(lob.Vec3|number): lob.Vec3
---@operator mul(lob.Vec3|number): lob.Vec3
---@operator div(lob.Vec3|number): lob.Vec3
---@operator unm: lob.Vec3
---@operator len: integer
---@operator concat(string): string
local Vec3 = {}

---The vector at right angles to both, by the right-hand rule, as long as their parallelogram's area.
---@param b lob.Vec3Like
---@return lob.Vec3
function Vec3:cross(b) end

---The turn to `b` about `axis`, from -π to π; positive is counter-clockwise with the axis pointing at you.
---@param b lob.Vec3Like
---@param axis? lob.Vec3Like Default +Y.
---@return number
function Vec3:signed_angle(b, axis) end

---The numbers that `vec3.spherical` takes.
---@return number radius
---@return number azimuth
---@return number polar
function Vec3:to_spherical() end

---Makes a `vec3`. One number fills every component, and none gives zero.
---@class lob.vec3
---@overload fun(x: number, y: number, z: number): lob.Vec3
---@overload fun(xy: lob.Vec2, z: number): lob.Vec3
---@overload fun(all?: number|lob.Vec3Like): lob.Vec3
vec3 = {}
lob.vec3 = vec3

---The point at these spherical coordinates.
---@param radius number
---@param azimuth number The angle about Y, from +Z toward +X.
---@param polar number The angle down from +Y.
---@return lob.Vec3
function vec3.spherical(radius, azimuth, polar) end

---Four components, such as a point in homogeneous coordinates.
---@class lob.Vec4: lob.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@field ["xy"|"xz"|"xw"|"yx"|"yz"|"yw"|"zx"|"zy"|"zw"|"ww"] lob.Vec2
---@field ["xyz"|"zyx"|"xyw"|"yzw"|"www"|"x0z"|"xy0"] lob.Vec3
---@field ["xyzw"|"wzyx"|"wxyz"|"xyz0"|"xyz1"] lob.Vec4
---@operator add(lob.Vec4|number): lob.Vec4
---@operator sub(lob.Vec4|number): lob.Vec4
---@operator mul(lob.Vec4|number): lob.Vec4
---@operator div(lob.Vec4|number): lob.Vec4
---@operator unm: lob.Vec4
---@operator len: integer
---@operator concat(string): string
local Vec4 = {}

---Makes a `vec4`. One number fills every component, and none gives zero.
---@class lob.vec4
---@overload fun(x: number, y: number, z: number, w: number): lob.Vec4
---@overload fun(xy: lob.Vec2, z: number, w: number): lob.Vec4
---@overload fun(xyz: lob.Vec3, w: number): lob.Vec4
---@overload fun(all?: number|lob.Vec4|number[]): lob.Vec4
vec4 = {}
lob.vec4 = vec4

---A rotation, as an immutable value. `q * v` turns a vector, and `a * b` turns by `b` first.
---@class lob.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(lob.Quat): lob.Quat
---@operator mul(lob.Vec3): lob.Vec3
---@operator mul(lob.Vec2): lob.Vec3
---@operator concat(string): string
local Quat = {}

---The opposite turn. A zero quaternion has none, and gives nil.
---@return lob.Quat
function Quat:inverse() end

---The same turn with length 1. Zero gives no turn.
---@return lob.Quat
function Quat:normalized() end

---The sum of the products of the components.
---@param b lob.Quat
---@return number
function Quat:dot(b) end

---This turn at `t` = 0 and `b` at 1, at a steady speed the short way round.
---@param b lob.Quat
---@param t number
---@return lob.Quat
function Quat:slerp(b, t) end

---The size of the turn from this one to `b`, from 0 to π.
---@param b lob.Quat
---@return number
function Quat:angle(b) end

---The angles that `quat.euler` takes. The order's middle angle is from -π/2 to π/2.
---@param order? lob.EulerOrder Default `"XYZ"`.
---@return number x
---@return number y
---@return number z
function Quat:to_euler(order) end

---A unit axis and an angle from 0 to π. With no turn, the axis is +X.
---@return lob.Vec3 axis
---@return number angle
function Quat:to_axis_angle() end

---The components in order.
---@return number x
---@return number y
---@return number z
---@return number w
function Quat:unpack() end

---Whether each component is within `tolerance` of `b`'s. To compare turns, use `angle`.
---@param b lob.Quat
---@param tolerance? number Default 1e-9.
---@return boolean
function Quat:near(b, tolerance) end

---Makes a quaternion. With no arguments it is no turn.
---@class lob.quat
---@overload fun(x: number, y: number, z: number, w: number): lob.Quat
---@overload fun(): lob.Quat
quat = {}
lob.quat = quat

---A turn that is counter-clockwise with `axis` pointing at you.
---@param axis lob.Vec3Like Any length but zero.
---@param angle number
---@return lob.Quat
function quat.axis_angle(axis, angle) end

---Turns about X, Y and Z, combined.
---@param x number
---@param y number
---@param z number
---@param order? lob.EulerOrder Default `"XYZ"`.
---@return lob.Quat
function quat.euler(x, y, z, order) end

---The shortest turn from one direction to another; no turn if either is zero.
---@param from lob.Vec3Like
---@param to lob.Vec3Like
---@return lob.Quat
function quat.between(from, to) end

---The turn that aims -Z along `forward` and keeps +Y toward `up`. Looking along `up` picks another up.
---@param forward lob.Vec3Like
---@param up? lob.Vec3Like Default +Y.
---@return lob.Quat
function quat.look(forward, up) end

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

---@class lob.TransformOptions
---@field position? lob.Vec3Like Default: the origin.
---@field rotation? lob.Quat Default: no turn.
---@field scale? lob.Vec3Like|number Default 1.
---@field parent? lob.Transform

---Makes a transform.
---@param options? lob.TransformOptions
---@return lob.Transform
function lob.transform(options) end

---A node in a hierarchy. Its fields can be written, and are in its parent's space.
---@class lob.Transform
---@field position lob.Vec3
---@field rotation lob.Quat
---@field scale lob.Vec3
---@field parent? lob.Transform
local Transform = {}

---The map from this transform's space to the world's.
---@return lob.Matrix
function Transform:matrix() end

---Turns it so that its -Z aims at a point in the world.
---@param point lob.Vec3Like
---@param up? lob.Vec3Like Default +Y.
function Transform:look_at(point, up) end

---Where a point in this transform's space lies in the world.
---@param point lob.Vec3Like
---@return lob.Vec3
function Transform:to_world(point) end

---Where a point in the world lies in this transform's space; nil if a scale is zero.
---@param point lob.Vec3Like
---@return lob.Vec3?
function Transform:to_local(point) end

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
