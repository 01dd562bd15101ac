---@meta

---A `vec2`, or a list of two numbers.
---@alias lob.Vec2Like lob.Vec2|number[]

---A `vec3`, a `vec2` (z is 0), or a list of two or three numbers.
---@alias lob.Vec3Like lob.Vec3|lob.Vec2|number[]

-- The language server takes a vec2 for a `number[]`. Naming lob.Vec2 would make every read a possible vec2.

---A field that reads as a `vec3`, and takes a `vec2` (z is 0) or a list too.
---@alias lob.Vec3Field lob.Vec3|number[]

---A vector of any size, or a list of two to four numbers.
---@alias lob.VectorLike lob.Vec2|lob.Vec3|lob.Vec4|number[]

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
