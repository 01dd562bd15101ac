---@meta

---@class lob.World
local World = {}

---Who meets whom. Two things meet if each accepts the other's layer. A world has up to 64 layers.
---@class lob.FilterOptions
---@field layer? string Default "default".
---@field meets? string|string[] The layers that it accepts. Default: all.

---How something flies and lands.
---@class lob.MaterialOptions: lob.FilterOptions
---@field gravity_scale? number Default 1.
---@field drag? number Slows it by this times its speed through the air, in 1/s. Default 0.
---@field quadratic_drag? number Slows it by this times the square of that speed, in 1/m. Default 0.
---@field brake? number A constant horizontal slowing, in the air too, in m/s². Default 0.
---@field bounce? number The share of the closing speed that comes back. Default 0.
---@field friction? number Coulomb's coefficient. Default 0.
---@field rest_speed? number A slower rebound is dropped. At least 0.0001; default 0.01.

---What bodies and characters both take.
---@class lob.SharedBodyOptions: lob.MaterialOptions
---@field position? lob.Vec3Like Of its frame's origin: the centre of a `radius` or a `size`. Default: the origin.
---@field velocity? lob.Vec3Like Of its centre of mass. Default: still.
---@field acceleration? lob.Vec3Like On top of gravity, until it is rewritten. Default: none.
---@field mass? number Default 1.
---@field solid? boolean If false, it meets only colliders, as a point does. Default true.
---@field group? string|integer Bodies and colliders of one group never meet.
---@field rotation? lob.Quat|number In a flat world, an angle about Z will do.
---@field spin? lob.Vec3Like|number In radians a second about the world's axes. In a flat world, its Z will do.
---@field spin_drag? number Slows its turning by this times its spin, in 1/s. Default 0.
---@field magnus? number Adds this times spin × velocity through the air to its acceleration. Default 0.
---@field data? any Yours.

---@class lob.BodyOptions: lob.SharedBodyOptions
---@field radius? number Makes it a sphere.
---@field size? number|lob.Vec3Like Makes it a box with these sides. In a flat world, a vec2 will do.
---@field shape? lob.Shape|lob.Mesh|(lob.Shape|lob.Mesh)[] Up to 256 spheres, boxes, capsules, hulls or convex meshes.
---@field turns? boolean Makes `rotation` and `spin` physical. Without it, collision ignores `rotation`. Default false.
---@field inertia? number|lob.Vec3Like The three principal moments, in kg m². Default: a uniform solid's.
---@field center_of_mass? lob.Vec3Like In its own frame. Default: a uniform solid's.
---@field torque? lob.Vec3Like|number In N m, until it is rewritten. In a flat world, its Z will do. Default: none.
---@field rolling_friction? number A ball that rolls on a level floor slows by this times gravity. Default 0.

---Adds a body: a point, unless it has a `radius`, a `size` or a `shape`.
---@param options? lob.BodyOptions
---@return lob.Body
function World:body(options) end

---Every option of `world:body` is a field that can be read and written. A body stands for its position and rotation
---wherever something is drawn.
---@class lob.Body
---@field position lob.Vec3Field
---@field velocity lob.Vec3Field
---@field acceleration lob.Vec3Field
---@field radius number 0 unless it was given one. Writing `radius`, `size` or `shape` replaces the other two.
---@field size lob.Vec3Field Zero unless it was given one.
---@field shape? lob.Shape|lob.Shape[] A new list, if there are several. A mesh reads as a mesh shape.
---@field mass number
---@field gravity_scale number
---@field drag number
---@field quadratic_drag number
---@field brake number
---@field bounce number
---@field friction number
---@field rest_speed number
---@field solid boolean
---@field group? string|integer
---@field layer string
---@field meets? string|string[] Reads as a new list, or nil for all layers.
---@field turns boolean
---@field rotation lob.Quat
---@field spin lob.Vec3Field
---@field inertia lob.Vec3Field The moments in effect. Writing nil restores a uniform solid's.
---@field center_of_mass lob.Vec3Field The one in effect. Writing nil restores a uniform solid's.
---@field torque lob.Vec3Field
---@field spin_drag number
---@field rolling_friction number
---@field magnus number
---@field data any
---@field ground? lob.Body|lob.Collider What holds it up, within 50° of level or a character's `max_slope`. Read-only.
---@field grounded boolean Whether it has a `ground`. Read-only.
---@field resting boolean Still, relative to what holds it. Read-only.
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Body = {}

---Adds `j / mass` to its velocity. Off its centre of mass, that also spins a body that `turns`.
---@param j lob.Vec3Like In N s.
---@param point? lob.Vec3Like|number In world space. A number is ignored, so `body:impulse(lob.aim{ ... })` works.
function Body:impulse(j, point) end

---The velocity of the part of it that is at a point. Spin counts only if it `turns`.
---@param p lob.Vec3Like In world space.
---@return lob.Vec3
function Body:velocity_at(p) end

---Takes a point from its frame to world space.
---@param p lob.Vec3Like
---@return lob.Vec3
function Body:to_world(p) end

---Takes a point from world space to its frame.
---@param p lob.Vec3Like
---@return lob.Vec3
function Body:to_local(p) end

---@class lob.Contact
---@field other lob.Body|lob.Collider
---@field point lob.Vec3
---@field normal lob.Vec3 Points at the body.

---What it touches.
---@return lob.Contact[]
function Body:contacts() end

---Takes it out of its world, with its links and the colliders that follow it. Its fields keep their last values, and
---writing them affects nothing else. Harmless twice.
function Body:remove() end
