std = "lua54"
max_line_length = 120
exclude_files = { "build" }

stds.lob = {
  globals = { "lob" },
  read_globals = { "vec2", "vec3", "vec4", "quat", "mat2", "mat3", "mat4" },
}
files["scripts"] = { std = "+lob" }
files["engine/app"] = { std = "+lob" }
files["tests"] = { std = "+lob" }

-- Definitions declare names and arguments without using them.
files["include/lua"] = {
  globals = { "lob", "vec2", "vec3", "vec4", "quat", "mat2", "mat3", "mat4" },
  unused = false,
  unused_args = false,
  ignore = { "241" },
}
