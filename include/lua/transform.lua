---@meta

---Where something goes: a point, a `mat4`, a transform, a body, a collider or an attractor.
---@alias lob.Placement lob.Vec3Like|lob.Matrix|lob.Transform|lob.Body|lob.Collider|lob.Attractor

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
---@field position lob.Vec3Field
---@field rotation lob.Quat
---@field scale lob.Vec3Field
---@field parent? lob.Transform Writing it keeps the other fields, so the transform moves; see `attach`.
local Transform = {}

---Changes its parent, and rewrites `position`, `rotation` and `scale` so that it stays as it is in the world. A parent
---with a scale of zero is an error. Where uneven scales would need a shear, which no pose has, it keeps its place and
---the direction of its X axis, and the shear is lost.
---@param parent? lob.Transform Nil detaches it.
function Transform:attach(parent) end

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
