---@meta

---`"XYZ"` is the matrix Rx Ry Rz, so it turns about Z first.
---@alias lob.EulerOrder "XYZ"|"XZY"|"YXZ"|"YZX"|"ZXY"|"ZYX"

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
