---@meta

---@class lob.WorldOptions
---@field gravity? lob.Vec3Like Default (0, -9.81, 0).
---@field wind? lob.Vec3Like Default: none.
---@field flat? boolean Two dimensions: motion stays in the XY plane, turning is about Z, and collision ignores Z.

---A world for bodies, colliders, links and particles. Nothing in it moves until it steps.
---@param options? lob.WorldOptions
---@return lob.World
function lob.world(options) end

---A world keeps what it holds until that is removed, and gives the same object for it every time, so `==` and table
---keys work. It refuses objects of another world. Numbers in it go up to 1e12.
---@class lob.World
---@field gravity lob.Vec3 In m/s².
---@field wind lob.Vec3 In m/s. It acts through drag.
---@field flat boolean It cannot change once the world holds anything.
---@field time number The sum of its steps. Read-only.
local World = {}

---Moves everything on.
---@param dt number Seconds, from 0 to 86,400.
function World:step(dt) end

---How something flies and lands.
---@class lob.MaterialOptions
---@field gravity_scale? number Default 1.
---@field drag? number Slows it by this times its speed through the air, in 1/s. Default 0.
---@field quadratic_drag? number Slows it by this times the square of that speed, in 1/m. Default 0.
---@field brake? number A constant horizontal slowing, in the air too, in m/s². Default 0.
---@field bounce? number The share of the closing speed that comes back. Default 0.
---@field friction? number Coulomb's coefficient. Default 0.
---@field rest_speed? number A slower rebound is dropped. At least 0.0001; default 0.01.

---@class lob.BodyOptions: lob.MaterialOptions
---@field position? lob.Vec3Like Of its frame's origin: the centre of a `radius` or a `size`. Default: the origin.
---@field velocity? lob.Vec3Like Of its centre of mass. Default: still.
---@field acceleration? lob.Vec3Like On top of gravity, until it is rewritten. Default: none.
---@field radius? number Makes it a sphere.
---@field size? number|lob.Vec3Like Makes it a box with these sides. In a flat world, a vec2 will do.
---@field shape? lob.Shape|lob.Mesh|(lob.Shape|lob.Mesh)[] Up to 256 spheres, boxes, capsules, hulls or convex meshes.
---@field mass? number Default 1.
---@field solid? boolean If false, it meets only colliders, as a point does. Default true.
---@field group? string|integer Bodies and colliders of one group never meet.
---@field turns? boolean Makes `rotation` and `spin` physical. Without it, collision ignores `rotation`. Default false.
---@field rotation? lob.Quat|number In a flat world, an angle about Z will do.
---@field spin? lob.Vec3Like|number In radians a second about the world's axes. In a flat world, its Z will do.
---@field inertia? number|lob.Vec3Like The three principal moments, in kg m². Default: a uniform solid's.
---@field center_of_mass? lob.Vec3Like In its own frame. Default: a uniform solid's.
---@field torque? lob.Vec3Like|number In N m, until it is rewritten. In a flat world, its Z will do. Default: none.
---@field spin_drag? number Slows its turning by this times its spin, in 1/s. Default 0.
---@field rolling_friction? number A ball that rolls on a level floor slows by this times gravity. Default 0.
---@field magnus? number Adds this times spin × velocity through the air to its acceleration. Default 0.
---@field data? any Yours.

---Adds a body: a point, unless it has a `radius`, a `size` or a `shape`.
---@param options? lob.BodyOptions
---@return lob.Body
function World:body(options) end

---@class lob.ColliderOptions
---@field shape? lob.Shape Default: the floor.
---@field position? lob.Vec3Like Offsets the shape. Default: none.
---@field velocity? lob.Vec3Like Moves `position`. Default: still.
---@field rotation? lob.Quat|number Turns the shape about `position`. In a flat world, an angle about Z will do.
---@field spin? lob.Vec3Like|number Turns `rotation`, in radians a second. In a flat world, its Z will do.
---@field parent? lob.Body A body that it follows and ignores. If that `turns`, the four options above are in its frame.
---@field bounce_scale? number Multiplies the `bounce` of what meets it. Default 1.
---@field friction_scale? number Multiplies the `friction` of what meets it. Default 1.
---@field sensor? boolean It stops nothing, and reports one hit when a body enters. Default false.
---@field group? string|integer Bodies of this group pass through it.
---@field data? any Yours.

---Adds something that bodies and particles meet, and cannot move.
---@param options? lob.ColliderOptions
---@return lob.Collider
function World:collider(options) end

---@class lob.ParticlesOptions: lob.MaterialOptions
---@field radius? number Default 0.
---@field life? number Seconds from a particle's creation to its removal. Default: no end.
---@field data? any Yours.

---Adds an empty set of particles.
---@param options? lob.ParticlesOptions
---@return lob.Particles
function World:particles(options) end

---A new list of its bodies, oldest first.
---@return lob.Body[]
function World:bodies() end

---The bodies that have some part within `radius` of a point, oldest first.
---@param p lob.Vec3Like
---@param radius number
---@return lob.Body[]
function World:near(p, radius) end

---An impact, or a body's entry into a sensor.
---@class lob.Hit
---@field body lob.Body The older, of two bodies.
---@field other lob.Body|lob.Collider
---@field time number On the world's clock.
---@field point lob.Vec3 Where they touched.
---@field normal lob.Vec3 Points at `body`.
---@field speed number The closing speed.

---The last step's hits, in time order, even those of things removed since. Particles make none.
---@return lob.Hit[]
function World:hits() end

---@class lob.RaycastOptions
---@field max? number The farthest distance that counts. Default: no limit.
---@field radius? number Of a sphere carried along the ray. Default 0.
---@field ignore? lob.Body|lob.Collider|(lob.Body|lob.Collider)[]

---@class lob.RayHit
---@field other lob.Body|lob.Collider
---@field point lob.Vec3
---@field normal lob.Vec3 Out of `other`.
---@field distance number Along the ray.

---The first body or collider in a ray's way. It skips sensors, and whatever contains the origin.
---@param origin lob.Vec3Like
---@param direction lob.Vec3Like Of any length but zero.
---@param options? lob.RaycastOptions
---@return lob.RayHit?
function World:raycast(origin, direction, options) end

---What the camera sees at a pixel: `raycast` along `lob.camera:ray(pixel)`. Only in a scene.
---@param pixel lob.Vec2Like
---@param options? lob.RaycastOptions
---@return lob.RayHit?
function World:pick(pixel, options) end

---@class lob.Motion
---@field position lob.Vec3
---@field velocity lob.Vec3
---@field rotation lob.Quat
---@field spin lob.Vec3

---Where a body would go, bouncing off colliders, which keep their velocities. Other bodies and links play no part, and
---nothing changes. Given options, the hits have no `body`.
---@param body lob.Body|lob.BodyOptions
---@param seconds number Up to 86,400.
---@param samples? integer How many points at even times, both ends included: 2 to 1,000,000. Default 60.
---@return lob.Vec3[] points The samples, and among them the body's position at each hit.
---@return lob.Hit[] hits
---@return lob.Motion last How it lies and moves at the end.
function World:predict(body, seconds, samples) end

---Every option of `world:body` is a field that can be read and written. A body stands for its position and rotation
---wherever something is drawn.
---@class lob.Body
---@field position lob.Vec3
---@field velocity lob.Vec3
---@field acceleration lob.Vec3
---@field radius number 0 unless it was given one. Writing `radius`, `size` or `shape` replaces the other two.
---@field size lob.Vec3 Zero unless it was given one.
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
---@field turns boolean
---@field rotation lob.Quat
---@field spin lob.Vec3
---@field inertia lob.Vec3 The moments in effect. Writing nil restores a uniform solid's.
---@field center_of_mass lob.Vec3 The one in effect. Writing nil restores a uniform solid's.
---@field torque lob.Vec3
---@field spin_drag number
---@field rolling_friction number
---@field magnus number
---@field data any
---@field ground? lob.Body|lob.Collider What holds it up, within 50° of level. Read-only.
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

---Every option of `world:collider` is a field that can be read and written. Wherever something is drawn, a collider
---stands for its shape's place: its `position` and `rotation`, with its parent's.
---@class lob.Collider
---@field shape lob.Shape
---@field position lob.Vec3
---@field velocity lob.Vec3
---@field rotation lob.Quat
---@field spin lob.Vec3
---@field parent? lob.Body
---@field bounce_scale number
---@field friction_scale number
---@field sensor boolean
---@field group? string|integer
---@field data any
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Collider = {}

---Moves it there by the end of the next step, at the velocity and spin that this takes, and then stops it. It kicks and
---carries what it touches on the way. Writing its `position`, `velocity`, `rotation` or `spin` cancels the move.
---@param position lob.Vec3Like
---@param rotation? lob.Quat|number In a flat world, an angle about Z will do. Default: `rotation` and `spin` go on.
function Collider:move_to(position, rotation) end

---The bodies that were in a sensor at the end of the last step, oldest first.
---@return lob.Body[]
function Collider:bodies() end

---Takes it out of its world. Its fields keep their last values. Harmless twice.
function Collider:remove() end

---Many spheres or points that share one set of options and meet only colliders. Every option is a field that can be
---read and written. `#` counts them. They are numbered oldest first, so numbers shift as their `life` ends.
---@class lob.Particles
---@operator len: integer
---@field radius number
---@field gravity_scale number
---@field drag number
---@field quadratic_drag number
---@field brake number
---@field bounce number
---@field friction number
---@field rest_speed number
---@field life? number
---@field data any
---@field resting boolean Whether all are still; true if there are none. Read-only.
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Particles = {}

---Adds one particle.
---@param position lob.Vec3Like
---@param velocity? lob.Vec3Like Default: still.
function Particles:add(position, velocity) end

---@class lob.EmitOptions
---@field count? integer Default 1.
---@field position? lob.Vec3Like The centre of the box that they start in. Default: the origin.
---@field size? number|lob.Vec3Like That box's sides. Default 0.
---@field direction? lob.Vec3Like The axis of the cone that they head into. Default +Y.
---@field spread? number That cone's half angle, from 0 to π. Default 0.
---@field speed? number|number[]|{ min: number, max: number } One speed, or the least and the greatest. Default 0.
---@field outward? number|number[]|{ min: number, max: number } A further speed, straight away from `position`.
---@field grid? boolean Stand them in rows, each in the middle of a cell of the box, instead of at random.

---Adds particles at random, evenly over a box, a cone and a range of speeds. It follows `math.random`'s seed,
---and is many times quicker than a loop of `add`.
---@param options? lob.EmitOptions
function Particles:emit(options) end

---One particle's state.
---@param i integer From 1.
---@return lob.Vec3 position
---@return lob.Vec3 velocity
function Particles:get(i) end

---Changes one particle. Either vector may be nil, to leave it as it is.
---@param i integer From 1.
---@param position? lob.Vec3Like
---@param velocity? lob.Vec3Like
function Particles:set(i, position, velocity) end

---Removes every particle, and keeps the set.
function Particles:clear() end

---Empties the set and takes it out of its world. Its options keep their last values. Harmless twice. It
---refuses an argument, since it cannot remove one particle.
function Particles:remove() end
