---@meta

---@class lob.World
local World = {}

---@class lob.BreakOptions
---@field break_force? number A greater force removes the link. In N, and positive. Default: no limit.
---@field break_torque? number A greater torque removes the link. In N m, and positive. Default: no limit.

---@class lob.LinkOptions: lob.BreakOptions
---@field a lob.Body
---@field b lob.Body|lob.Vec3Like Another body, or a fixed point.
---@field at_a? lob.Vec3Like Where it holds `a`, in that body's frame. Default: the origin.
---@field at_b? lob.Vec3Like Likewise, if `b` is a body.
---@field length? number Default: the present distance.
---@field data? any Yours.

---@class lob.SpringOptions: lob.LinkOptions
---@field stiffness? number In N/m. Default 100.
---@field damping? number In N s/m. Default 0.

---Adds a link that pulls and pushes toward its length.
---@param options lob.SpringOptions
---@return lob.Link
function World:spring(options) end

---Adds a link that keeps its length.
---@param options lob.LinkOptions
---@return lob.Link
function World:rod(options) end

---Adds a link that may go slack, but not stretch.
---@param options lob.LinkOptions
---@return lob.Link
function World:rope(options) end

---A joint's `anchor`, `axis` and `up` are in world space, as the bodies lay when they were joined, even if they are
---written later. Its angle and offset are those of `a` relative to `b`, and were zero then.
---@class lob.JointOptions: lob.BreakOptions
---@field a lob.Body
---@field b? lob.Body Default: the world.
---@field anchor? lob.Vec3Like The pivot. Default: the position of `a`.
---@field collide? boolean Whether `a` and `b` collide. Default false.
---@field data? any Yours.

---For a hinge, these are angles in radians and torques in N m. For a slider, they are offsets and forces.
---@class lob.AxisJointOptions: lob.JointOptions
---@field axis? lob.Vec3Like Default +Z, or +X for a slider.
---@field min? number The least angle or offset. Default: no limit.
---@field max? number The greatest. Default: no limit.
---@field speed? number A motor drives it at this rate. Default: no motor.
---@field strength? number The motor's greatest torque or force. Default: no limit.
---@field stiffness? number Of a spring, for each radian or metre. Default 0.
---@field damping? number Of that spring. Default 0.
---@field target? number The angle or offset at which the spring is slack. Default 0.

---Adds a joint that lets `a` turn about `axis`.
---@param options lob.AxisJointOptions
---@return lob.Link
function World:hinge(options) end

---Adds a joint that lets `a` slide along `axis`.
---@param options lob.AxisJointOptions
---@return lob.Link
function World:slider(options) end

---@class lob.SocketOptions: lob.JointOptions
---@field axis? lob.Vec3Like Default +Z.
---@field cone? number How far `a` may swing away from `axis`, in radians. Default: no limit.
---@field twist? number How far `a` may turn about `axis` either way, in radians. Default: no limit.

---Adds a ball and socket, which lets `a` turn any way about `anchor`.
---@param options lob.SocketOptions
---@return lob.Link
function World:socket(options) end

---Adds a joint that lets nothing move.
---@param options lob.JointOptions
---@return lob.Link
function World:weld(options) end

---`axis` is the axle, and the motor turns the wheel about it. `min`, `max` and the spring belong to the suspension,
---which is rigid without a `stiffness`, a `min` or a `max`.
---@class lob.WheelOptions: lob.AxisJointOptions
---@field up? lob.Vec3Like The line of the suspension. Default +Y.
---@field steer? number Turns the axle about `up`, in radians. Default 0.

---Adds a joint between a wheel, `a`, and its chassis, `b`.
---@param options lob.WheelOptions
---@return lob.Link
function World:wheel(options) end

---A spring, a rod, a rope or a joint. Every option is a field that can be read and written, except that a joint's `a`
---and `b` are read-only. A field of another kind of link reads as nil. So does a limit that is not set, and writing nil
---lifts it.
---@class lob.Link
---@field kind "spring"|"rod"|"rope"|"hinge"|"slider"|"socket"|"weld"|"wheel" Read-only.
---@field a lob.Body
---@field b lob.Body|lob.Vec3Field Nil for a joint with the world.
---@field length number
---@field at_a lob.Vec3Field
---@field at_b lob.Vec3Field
---@field stiffness number
---@field damping number
---@field break_force? number
---@field break_torque? number
---@field anchor lob.Vec3Field
---@field axis lob.Vec3Field Of length 1.
---@field up lob.Vec3Field Of length 1.
---@field min? number
---@field max? number
---@field target number
---@field speed? number Nil while the motor is off. Writing nil turns it off.
---@field strength? number
---@field cone? number
---@field twist? number
---@field steer number
---@field collide boolean
---@field data any
---@field angle number Of a hinge or a wheel, counting whole turns. Read-only.
---@field offset number Of a slider, or of a wheel along `up`. Read-only.
---@field force lob.Vec3 On `a`, in N. Read-only.
---@field torque lob.Vec3 On `a`, about its end of the link, in N m. Read-only.
---@field world lob.World Read-only.
---@field removed boolean True too once it has broken. Read-only.
local Link = {}

---Takes it out of its world. Its options keep their last values, and its `angle`, `offset`, `force` and `torque` are
---zero. Harmless twice.
function Link:remove() end
