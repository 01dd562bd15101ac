---@meta

---@class lob.WorldOptions
---@field gravity? lob.Vec3Like Default (0, -9.81, 0).
---@field wind? lob.Vec3Like Default: none.

---A world for bodies, colliders, links and particles. Nothing in it moves until it steps.
---@param options? lob.WorldOptions
---@return lob.World
function lob.world(options) end

---A world keeps what it holds until that is removed, and gives the same object for it every time, so `==` and table
---keys work. It refuses objects of another world. Numbers in it go up to 1e12.
---@class lob.World
---@field gravity lob.Vec3 In m/s².
---@field wind lob.Vec3 In m/s. It acts through drag.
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
---@field position? lob.Vec3Like Of its centre. Default: the origin.
---@field velocity? lob.Vec3Like Default: still.
---@field acceleration? lob.Vec3Like On top of gravity, until it is rewritten. Default: none.
---@field radius? number Makes it a sphere.
---@field size? number|lob.Vec3Like Makes it an upright box, which never tips, with these sides.
---@field mass? number Default 1.
---@field solid? boolean If false, it meets only colliders, as a point does. Default true.
---@field group? string|integer Bodies and colliders of one group never meet.
---@field rotation? lob.Quat For drawing only.
---@field spin? lob.Vec3Like Turns `rotation`, in radians a second about the world's axes.
---@field data? any Yours.

---Adds a body: a point, unless it has a `radius` or a `size`.
---@param options? lob.BodyOptions
---@return lob.Body
function World:body(options) end

---@class lob.ColliderOptions
---@field shape? lob.Shape Default: the floor.
---@field position? lob.Vec3Like Offsets the shape. Default: none.
---@field velocity? lob.Vec3Like Moves `position`. Default: still.
---@field parent? lob.Body A body that it follows, without turning, and ignores.
---@field bounce_scale? number Multiplies the `bounce` of what meets it. Default 1.
---@field friction_scale? number Multiplies the `friction` of what meets it. Default 1.
---@field sensor? boolean It stops nothing, and reports one hit when a body enters. Default false.
---@field group? string|integer Bodies of this group pass through it.
---@field data? any Yours.

---Adds something that bodies and particles meet, and cannot move.
---@param options? lob.ColliderOptions
---@return lob.Collider
function World:collider(options) end

---@class lob.LinkOptions
---@field a lob.Body
---@field b lob.Body|lob.Vec3Like Another body, or a fixed point.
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

---Where a body would go, bouncing off colliders, which keep their velocities. Other bodies and links play no part, and
---nothing changes. Given options, the hits have no `body`.
---@param body lob.Body|lob.BodyOptions
---@param seconds number Up to 86,400.
---@param samples? integer How many points at even times, both ends included: 2 to 1,000,000. Default 60.
---@return lob.Vec3[] points The samples, and among them the body's position at each hit.
---@return lob.Hit[] hits
function World:predict(body, seconds, samples) end

---Every option of `world:body` is a field that can be read and written. A body stands for its position and rotation
---wherever something is drawn.
---@class lob.Body
---@field position lob.Vec3
---@field velocity lob.Vec3
---@field acceleration lob.Vec3
---@field radius number 0 unless it is a sphere. Writing one makes it a sphere.
---@field size lob.Vec3 Zero unless it is a box. Writing one makes it a box.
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
---@field rotation lob.Quat
---@field spin lob.Vec3
---@field data any
---@field ground? lob.Body|lob.Collider What holds it up, within 50° of level. Read-only.
---@field grounded boolean Whether it has a `ground`. Read-only.
---@field resting boolean Still, relative to what holds it. Read-only.
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Body = {}

---Adds `j / mass` to its velocity.
---@param j lob.Vec3Like In N s.
function Body:impulse(j) end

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
---stands for its shape's offset: its `position`, plus its parent's.
---@class lob.Collider
---@field shape lob.Shape
---@field position lob.Vec3
---@field velocity lob.Vec3
---@field parent? lob.Body
---@field bounce_scale number
---@field friction_scale number
---@field sensor boolean
---@field group? string|integer
---@field data any
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Collider = {}

---The bodies that were in a sensor at the end of the last step, oldest first.
---@return lob.Body[]
function Collider:bodies() end

---Takes it out of its world. Its fields keep their last values. Harmless twice.
function Collider:remove() end

---A spring, a rod or a rope. Every option is a field that can be read and written.
---@class lob.Link
---@field kind "spring"|"rod"|"rope" Read-only.
---@field a lob.Body
---@field b lob.Body|lob.Vec3
---@field length number
---@field stiffness number Of a spring; nil for the others.
---@field damping number Of a spring; nil for the others.
---@field data any
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Link = {}

---Takes it out of its world. Its fields keep their last values. Harmless twice.
function Link:remove() end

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

---Empties the set and takes it out of its world. Its options keep their last values. Harmless twice.
function Particles:remove() end
