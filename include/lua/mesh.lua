---@meta

---An immutable mesh: welded vertices, and polygon faces that run counter-clockwise seen from outside, with a normal
---and a UV at each corner. UV (0, 0) is an image's bottom left. `==` compares content.
---@class lob.Mesh
local Mesh = {}

---How many vertices, edges and faces it has. A box has 8, 12 and 6.
---@return integer vertices
---@return integer edges
---@return integer faces
function Mesh:counts() end

---Where a vertex is.
---@param i integer From 1.
---@return lob.Vec3
function Mesh:vertex(i) end

---The numbers of the two vertices that an edge joins.
---@param i integer From 1.
---@return integer a
---@return integer b
function Mesh:edge(i) end

---The numbers of a face's vertices, counter-clockwise seen from outside.
---@param i integer From 1.
---@return integer[]
function Mesh:face(i) end

---The area of all its faces.
---@return number
function Mesh:area() end

---What a closed mesh encloses; negative if it is inside out.
---@return number
function Mesh:volume() end

---The smallest box along the axes that holds it.
---@return lob.Vec3 min
---@return lob.Vec3 max
function Mesh:bounds() end

---A sphere that holds it, not always the smallest.
---@return lob.Vec3 center
---@return number radius
function Mesh:bounding_sphere() end

---A moved copy. Vertices keep their numbers, and faces still look outward after a mirror.
---@param m lob.Placement
---@return lob.Mesh
function Mesh:transform(m) end

---A copy with each vertex where `fn` puts it. Nothing welds; normals follow, and stay smooth where they were.
---@param fn fun(position: lob.Vec3, i: integer): lob.Vec3Like
---@return lob.Mesh
function Mesh:map(fn) end

---A finer copy, not smoothed: a triangle becomes four, and any other face a quad for each corner. A face too concave
---for that is cut into triangles first.
---@return lob.Mesh
function Mesh:subdivide() end

---A finer and rounder copy, by Catmull-Clark subdivision: each time, a quad for each corner. The corners of an open
---mesh stay where they are.
---@param times? integer Default 1.
---@return lob.Mesh
function Mesh:smooth(times) end

---A blend with a mesh that has the same faces, such as one made from this by `map`.
---@param other lob.Mesh
---@param t number 0 gives this mesh, and 1 the other.
---@return lob.Mesh
function Mesh:lerp(other, t) end

---What is in either solid. Both meshes must be closed, and the result is.
---@param other lob.Mesh
---@param ... lob.Mesh More, taken in turn.
---@return lob.Mesh
function Mesh:union(other, ...) end

---What is in this solid and not in the other. Both meshes must be closed, and the result is. It may have no faces.
---@param other lob.Mesh
---@param ... lob.Mesh More, taken in turn.
---@return lob.Mesh
function Mesh:subtract(other, ...) end

---What is in both solids. Both meshes must be closed, and the result is. It may have no faces.
---@param other lob.Mesh
---@param ... lob.Mesh More, taken in turn.
---@return lob.Mesh
function Mesh:intersect(other, ...) end

---The corners of one outline of a section.
---@class lob.Loop
---@field [integer] lob.Vec3
---@field closed boolean The last corner joins the first. Only an open mesh gives a loop that is not closed.

---Where a plane cuts the mesh. Seen from where its normal points, outer loops run counter-clockwise and holes
---clockwise.
---@param plane lob.Shape From `lob.shape.plane`.
---@return lob.Loop[]
function Mesh:slice(plane) end

---Indexed triangles as flat lists, as a GPU takes them.
---@class lob.MeshArrays
---@field position number[] x, y, z for each point.
---@field normal number[] x, y, z for each point.
---@field uv number[] u, v for each point.
---@field index integer[] Three points for each triangle, numbered from 1.

---The mesh as triangles. A vertex gives one point for each normal and UV that it has.
---@return lob.MeshArrays
function Mesh:arrays() end

---Writes a file. `.obj`, `.ply` and `.off` keep polygons and exact positions; `.stl`, `.glb` and `.gltf` (with a `.bin`
---beside it) hold triangles in single precision. An empty mesh is refused. If it fails, an existing file stays as it
---was. Set-up that is run again, after an edit or a slider's move, writes nothing.
---@param file string Beside the scene, unless it is absolute.
function Mesh:save(file) end

---Ways to make a mesh. Solids are centred on the origin, with their axis along Y. Vertices weld where they differ only
---by rounding, and a face left with fewer than three is dropped. A mesh has at most 10,000,000 triangles, 100,000
---corners in a face, and coordinates up to 1e30.
lob.mesh = {}

---@class lob.PlaneMeshOptions
---@field size? number|lob.Vec2Like Along X and Z. Default 1.
---@field segments? integer|lob.Vec2Like Along X and Z. Default 1.
---@field normal? lob.Vec3Like The floor takes the shortest turn to face this way. Default +Y.

---A rectangle of quads; by default a piece of floor.
---@param options? lob.PlaneMeshOptions
---@return lob.Mesh
function lob.mesh.plane(options) end

---@class lob.BoxMeshOptions
---@field size? number|lob.Vec3Like Default 1.
---@field segments? integer|lob.Vec3Like Along X, Y and Z. Default 1.

---A box. Each side shows the whole image, as in three.js.
---@param options? lob.BoxMeshOptions
---@return lob.Mesh
function lob.mesh.box(options) end

---@class lob.SphereMeshOptions
---@field radius? number Default 0.5.
---@field slices? integer Steps round Y. Default 16.
---@field stacks? integer Steps from top to bottom. Default 8.
---@field phi_start? number Radians round Y, from -X toward +Z. Default 0.
---@field phi_length? number Default 2π.
---@field theta_start? number Radians down from +Y. Default 0.
---@field theta_length? number Default: the rest of the way to π.

---A sphere or part of one, with UVs as in three.js.
---@param options? lob.SphereMeshOptions
---@return lob.Mesh
function lob.mesh.sphere(options) end

---@class lob.RoundMeshOptions
---@field radius? number Default 0.5.
---@field height? number Default 1; for a capsule 2, which includes its caps.
---@field slices? integer Steps round Y. Default 16.

---A cylinder. Each end is one face.
---@param options? lob.RoundMeshOptions
---@return lob.Mesh
function lob.mesh.cylinder(options) end

---A cone that points up.
---@param options? lob.RoundMeshOptions
---@return lob.Mesh
function lob.mesh.cone(options) end

---A cylinder with half a sphere on each end.
---@param options? lob.RoundMeshOptions
---@return lob.Mesh
function lob.mesh.capsule(options) end

---@class lob.TorusMeshOptions
---@field radius? number To the middle of the tube. Default 0.5.
---@field tube? number The tube's radius, less than `radius`. Default 0.2.
---@field slices? integer Steps round Y. Default 16.
---@field stacks? integer Steps round the tube. Default 8.

---A ring that lies flat.
---@param options? lob.TorusMeshOptions
---@return lob.Mesh
function lob.mesh.torus(options) end

---@class lob.IcosphereMeshOptions
---@field radius? number Default 0.5.
---@field detail? integer Vertices added along each edge of an icosahedron, giving 20 (detail + 1)² faces. Default 2.

---A sphere of nearly equal triangles, with the UVs of `lob.sphere_uv`.
---@param options? lob.IcosphereMeshOptions
---@return lob.Mesh
function lob.mesh.icosphere(options) end

---@class lob.SolidMeshOptions
---@field radius? number To the vertices. Default 0.5.

---The regular solid of 4 triangles.
---@param options? lob.SolidMeshOptions
---@return lob.Mesh
function lob.mesh.tetrahedron(options) end

---The regular solid of 8 triangles.
---@param options? lob.SolidMeshOptions
---@return lob.Mesh
function lob.mesh.octahedron(options) end

---The regular solid of 12 pentagons.
---@param options? lob.SolidMeshOptions
---@return lob.Mesh
function lob.mesh.dodecahedron(options) end

---The regular solid of 20 triangles.
---@param options? lob.SolidMeshOptions
---@return lob.Mesh
function lob.mesh.icosahedron(options) end

---@class lob.LatheMeshOptions
---@field points lob.Vec2Like[] The profile, as (distance from the axis, y), in either direction.
---@field slices? integer Steps round Y. Default 16.
---@field angle? number How far it is turned, in radians from -X toward +Z; a whole turn by default.

---A profile turned about Y. It is closed if the profile starts and ends on the axis, or ends where it starts; part of
---a turn then has flat ends.
---@param options lob.LatheMeshOptions
---@return lob.Mesh
function lob.mesh.lathe(options) end

---@class lob.ExtrudeMeshOptions
---@field points lob.Vec2Like[] The outline, as (x, z), either way round. It may be concave, but not cross itself.
---@field holes? lob.Vec2Like[][] More outlines, inside that one. They may not touch it, or each other.
---@field depth? number Along Y, half above the origin and half below. Default 1.

---A prism from an outline on the floor.
---@param options lob.ExtrudeMeshOptions
---@return lob.Mesh
function lob.mesh.extrude(options) end

---The smallest convex solid that holds the points, or a mesh's vertices. Each flat side is one face. Points in one
---plane give two faces, back to back.
---@param points lob.Vec3Like[]|lob.Mesh At least 3, not all on one line.
---@return lob.Mesh
function lob.mesh.hull(points) end

---@class lob.IsosurfaceMeshOptions
---@field fn fun(x: number, y: number, z: number): number Negative inside.
---@field min? number|lob.Vec3Like A corner of the bounds. Default -1.
---@field max? number|lob.Vec3Like The opposite corner. Default 1.
---@field cells? integer|lob.Vec3Like Along each axis. Default 32. `fn` is called at their corners, up to 30,000,000.

---The closed surface of the region where `fn` is negative, cut off at the bounds. It may have no faces.
---@param options lob.IsosurfaceMeshOptions
---@return lob.Mesh
function lob.mesh.isosurface(options) end

---@class lob.TextMeshOptions
---@field text string Up to 4,000 bytes of UTF-8, on any number of lines.
---@field size? number The font's size, in metres; a capital is about 0.7 times as high. Default 1.
---@field depth? number Along Z. Default: a fifth of `size`.
---@field font? "plain"|"bold"|"mono"

---Solid letters that face +Z, centred on the origin. Their outlines come from the system's fonts, so this needs a
---scene.
---@param options lob.TextMeshOptions
---@return lob.Mesh
function lob.mesh.text(options) end

---@class lob.TubeMeshOptions
---@field curve lob.Curve
---@field radius? number Default 0.5.
---@field segments? integer Steps of equal length along the curve. Default 48.
---@field slices? integer Steps round it. Default 8.

---A closed tube along a curve, with flat ends unless the curve is closed.
---@param options lob.TubeMeshOptions
---@return lob.Mesh
function lob.mesh.tube(options) end

---@class lob.SurfaceMeshOptions
---@field fn fun(u: number, v: number): lob.Vec3Like Both go from 0 to 1. From the front, u runs right and v up.
---@field segments? integer|lob.Vec2Like Along u and v. Default 16.

---A smooth sheet of quads. Sides that meet are welded.
---@param options lob.SurfaceMeshOptions
---@return lob.Mesh
function lob.mesh.surface(options) end

---@class lob.NewMeshOptions
---@field vertices lob.Vec3Like[]
---@field faces integer[][] Each is three or more vertices' numbers, counter-clockwise from outside; it may be concave.
---@field uvs? lob.Vec2Like[] One for each vertex. Default (0, 0).
---@field normals? lob.Vec3Like[] One for each vertex. By default faces are flat.

---A mesh from lists. Vertices keep their order, less those that weld to an earlier one.
---@param options lob.NewMeshOptions
---@return lob.Mesh
function lob.mesh.new(options) end

---One mesh with the faces of all.
---@param meshes lob.Mesh[]
---@return lob.Mesh
function lob.mesh.merge(meshes) end

---Reads OBJ, STL, PLY, OFF, glTF or GLB as one welded mesh, in the file's own units; and with Assimp, the other formats
---that it knows. Node transforms apply and polygons stay whole; lines, points and materials are left out. A scene
---reloads when the file changes.
---@param file string Beside the scene, unless it is absolute. At most 1,024 MB.
---@return lob.Mesh
function lob.mesh.load(file) end

---The UV that `lob.mesh.sphere` has in the direction of `point`: u = atan2(z, -x) / 2π, from 0 up to 1, and
---v = 1 - acos(y / r) / π. At the poles u is 0, and the centre gives (0, 0.5).
---@param center lob.Vec3Like
---@param point lob.Vec3Like
---@return lob.Vec2
function lob.sphere_uv(center, point) end
