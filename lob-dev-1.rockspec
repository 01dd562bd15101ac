-- The module for stock Lua, without the lob program. Run `luarocks make` in this folder; it needs meson, ninja
-- and cJSON.
rockspec_format = "3.0"
package = "lob"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "Geometry, and motion that is exact at any rate",
  detailed = "Vectors, matrices, meshes, shapes, bodies, particles, aiming and easing, as C userdata.",
}
supported_platforms = { "unix" }
dependencies = { "lua >= 5.4, < 5.5" }
external_dependencies = { CJSON = { header = "cjson/cJSON.h" } }
build = {
  type = "command",
  build_command = [[rm -rf build/rock && CC="$(CC)" meson setup build/rock -Dprogram=disabled -Dtests=disabled ]]
    .. [["-Dlua_include_dir=$(LUA_INCDIR)" && ninja -C build/rock engine/bind/lob.so]],
  install = { lib = { lob = "build/rock/engine/bind/lob.so" } },
  copy_directories = {},
}
