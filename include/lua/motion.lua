---@meta

---Give exactly one of `speed`, `time` and `height`.
---@class lob.AimOptions
---@field from lob.Vec3Like
---@field to lob.Vec3Like Where the target is at the launch.
---@field speed? number Of the launch, up to 1,000,000 m/s.
---@field time? number Of the flight, up to 10,000 s.
---@field height? number Of the apex above `from`, against gravity.
---@field arc? "low"|"high" The first or the last to arrive. Default `"low"` with `speed`, `"high"` with `height`.
---@field target_velocity? lob.Vec3Like Default: still.
---@field world? lob.World Supplies `gravity` and `wind`, unless they are given.
---@field gravity? lob.Vec3Like Default (0, -9.81, 0).
---@field wind? lob.Vec3Like Default: none.
---@field gravity_scale? number As for a body. Default 1.
---@field drag? number As for a body. Default 0.
---@field quadratic_drag? number As for a body. Default 0. With it, a call takes milliseconds, not microseconds.

---The launch that takes a body to a target, through gravity, drag and wind; nil if the target is out of reach.
---It takes no account of colliders or `brake`. It looks at flights of up to 10,000 s; with `quadratic_drag`, of up to
---500 / (drag + √(quadratic_drag × gravity)) s, which is over 20 minutes for a ball.
---@param options lob.AimOptions
---@return lob.Vec3? velocity
---@return number time
function lob.aim(options) end

---The upward speed and the gravity, both positive, that make a jump this high in this time.
---@param height number
---@param time_to_apex number
---@return number speed
---@return number gravity
function lob.jump(height, time_to_apex) end

---Gives the point `t` of the way from `a` to `b`, and carries on beyond them. Takes numbers, vectors, colours or
---quaternions, which turn the short way round.
---@generic T
---@param a T
---@param b T
---@param t number
---@return T
function lob.lerp(a, b, t) end

---Keeps a number, or each component of a vector, between two limits.
---@generic T
---@param value T
---@param min number|lob.VectorLike
---@param max number|lob.VectorLike
---@return T
function lob.clamp(value, min, max) end

---Maps a number from one range to another, without clamping. The second range may be of vectors.
---@generic T
---@param x number
---@param from_start number
---@param from_end number
---@param to_start T
---@param to_end T
---@return T
function lob.remap(x, from_start, from_end, to_start, to_end) end

---Moves a number, a vector or a quaternion straight toward `target`, and stops exactly on it.
---@generic T
---@param value T
---@param target T
---@param step number The most to move: a distance, or an angle for quaternions.
---@return T
function lob.move_toward(value, target, step) end

---Closes half the gap to `target` every `half_life` seconds, the same at any `dt`. Takes what `lob.lerp` takes.
---@generic T
---@param value T
---@param target T
---@param half_life number 0 goes straight there.
---@param dt number
---@return T
function lob.damp(value, target, half_life, dt) end

---Advances a number or a vector on a spring to `target`, exactly at any `dt`. Keep both results for the next call.
---@generic T
---@param value T
---@param velocity T
---@param target T
---@param hertz number Swings a second with no damping.
---@param damping_ratio number 0 swings for ever; 1 settles fastest without swinging; more is slower.
---@param dt number
---@return T value
---@return T velocity
function lob.damp_spring(value, velocity, target, hertz, damping_ratio, dt) end

---Turns the share of the time that has passed into the share of the way. It is 0 up to `t` = 0, and 1 from `t` = 1.
---@alias lob.Easing fun(t: number): number

---Robert Penner's easings. `_in` starts gently, `_out` ends gently and `_in_out` does both.
---`back` and `elastic` overshoot.
---@class lob.ease
---@field linear lob.Easing
---@field quad_in lob.Easing
---@field quad_out lob.Easing
---@field quad_in_out lob.Easing
---@field cubic_in lob.Easing
---@field cubic_out lob.Easing
---@field cubic_in_out lob.Easing
---@field quart_in lob.Easing
---@field quart_out lob.Easing
---@field quart_in_out lob.Easing
---@field quint_in lob.Easing
---@field quint_out lob.Easing
---@field quint_in_out lob.Easing
---@field sine_in lob.Easing
---@field sine_out lob.Easing
---@field sine_in_out lob.Easing
---@field expo_in lob.Easing
---@field expo_out lob.Easing
---@field expo_in_out lob.Easing
---@field circ_in lob.Easing
---@field circ_out lob.Easing
---@field circ_in_out lob.Easing
---@field back_in lob.Easing
---@field back_out lob.Easing
---@field back_in_out lob.Easing
---@field elastic_in lob.Easing
---@field elastic_out lob.Easing
---@field elastic_in_out lob.Easing
---@field bounce_in lob.Easing
---@field bounce_out lob.Easing
---@field bounce_in_out lob.Easing
lob.ease = {}

---A random float between `min` and `max`. It draws on `math.random`, and so follows `--seed`.
---@param min number
---@param max number
---@return number
function lob.uniform(min, max) end

---A random unit vector, with every direction as likely. It draws on `math.random` too.
---@return lob.Vec3
function lob.random_direction() end

---Smooth noise from -1 to 1, with features about one unit wide. `--seed` picks the pattern; `math.randomseed` does not.
---@param x number
---@param y? number Default 0.
---@param z? number Default 0.
---@return number
function lob.noise(x, y, z) end

---Makes curves.
lob.curve = {}

---One Bézier curve, from the first of 2 to 64 control points to the last.
---@param points lob.Vec3Like[]
---@return lob.Curve
function lob.curve.bezier(points) end

---A uniform Catmull-Rom spline through 2 to 100,000 points, which it reaches at even steps of `t`.
---@param points lob.Vec3Like[]
---@param closed? boolean Whether it returns to the first point. Default false.
---@return lob.Curve
function lob.curve.catmull_rom(points, closed) end

---An immutable smooth path. `t` runs from 0 to 1, and a distance from 0 to the length. Beyond that, a closed curve
---goes round again and an open one stays at its end.
---@class lob.Curve
local Curve = {}

---The point at `t`.
---@param t number
---@return lob.Vec3
function Curve:at(t) end

---The unit direction of travel at `t`.
---@param t number
---@return lob.Vec3
function Curve:tangent(t) end

---The distance along the whole curve.
---@return number
function Curve:length() end

---The point this far along the curve, for travel at a steady speed.
---@param distance number
---@return lob.Vec3
function Curve:along(distance) end

---The `t` this far along the curve, as in `curve:tangent(curve:parameter(distance))`.
---@param distance number
---@return number
function Curve:parameter(distance) end

---`count` points at even steps of `t`, both ends among them.
---@param count integer From 2 to 10,000,000.
---@return lob.Vec3[]
function Curve:points(count) end

---A body, or any table or object with these fields.
---@alias lob.Mover lob.Body|{ position: lob.Vec3Like, velocity: lob.Vec3Like }

---A point, or anything with a `position` and perhaps a `velocity`.
---@alias lob.SteerTarget lob.Vec3Like|lob.Mover|lob.Transform|{ position: lob.Vec3Like }

---@class lob.SteerOptions
---@field speed number The speed to travel at, in m/s.
---@field acceleration number The most acceleration to use, in m/s².

---Each gives an acceleration to set every tick, as in `body.acceleration = lob.steer.seek(body, goal, limits)`.
---They allow for no other force, gravity included, and need a rate of at least 10 ticks a second.
lob.steer = {}

---Heads for where the target is.
---@param body lob.Mover
---@param target lob.SteerTarget
---@param options lob.SteerOptions
---@return lob.Vec3
function lob.steer.seek(body, target, options) end

---Heads straight away from the target.
---@param body lob.Mover
---@param target lob.SteerTarget
---@param options lob.SteerOptions
---@return lob.Vec3
function lob.steer.flee(body, target, options) end

---Brakes in time to stop on the target, or to keep pace with a moving one.
---@param body lob.Mover
---@param target lob.SteerTarget
---@param options lob.SteerOptions
---@return lob.Vec3
function lob.steer.arrive(body, target, options) end

---Heads for where they would meet if the target held its course.
---@param body lob.Mover
---@param target lob.SteerTarget
---@param options lob.SteerOptions
---@return lob.Vec3
function lob.steer.pursue(body, target, options) end
