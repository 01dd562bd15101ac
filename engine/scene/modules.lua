-- `require` and `package` for scenes. A relative pattern in `package.path` starts beside the scene, so the scene's
-- own folder never has to be spelled inside a pattern, where `;` and `?` have meanings.

---@type lob.Engine
local engine = ...

local gmatch, gsub, format = string.gmatch, string.gsub, string.format

local NO_C_MODULES = "scenes cannot load C modules, whose state could not be rewound"
local PATH = "?.lua;?/init.lua" .. gsub(";" .. package.path, ";[^/;][^;]*", "")
local C_PATH, CONFIG = package.cpath, package.config
local LOADING = {}

local modules = {}

---@param name string
---@param patterns string
---@param test fun(path: string): boolean
---@return string? path
local function search(name, patterns, test)
  local file = gsub(name, "%.", "/")
  for pattern in gmatch(patterns, "[^;]+") do
    local path = engine.path((gsub(pattern, "%?", { ["?"] = file })))
    if test(path) then return path end
  end
end

---@param name string
---@param patterns string
---@return string? path, string? problem
local function searchpath(name, patterns)
  local path = search(name, patterns, engine.exists)
  if path then return path end
  return nil, format("no file for '%s'", name)
end

local function loadlib() engine.raise(NO_C_MODULES) end

---@param loaded table<string, any>
---@return table
function modules.new_package(loaded)
  return { loaded = loaded, preload = {}, path = PATH, cpath = "", config = CONFIG, searchpath = searchpath,
    loadlib = loadlib }
end

---@param name string
---@param package table
---@return function loader, string path
local function find_loader(name, package)
  if package.preload[name] then return package.preload[name], ":preload:" end
  local path = search(name, package.path, engine.watch)
  if path then return engine.load_file(path), path end
  path = search(name, C_PATH .. ";" .. package.cpath, engine.exists)
  if path then engine.raise(format("module '%s' is %s, and %s", name, path, NO_C_MODULES)) end
  local bare = gsub(name, "%.lua$", "")
  if bare ~= name then engine.raise(format("module '%s' not found; leave out '.lua': require \"%s\"", name, bare)) end
  engine.raise(format("module '%s' not found: there is no %s", name, engine.path(gsub(name, "%.", "/") .. ".lua")))
  return error, name
end

local unmark = { __close = function(self) LOADING[self.name] = nil end }

---@param name string
---@return any module, string? path
function modules.require(name)
  if type(name) ~= "string" or name == "" then engine.raise("require wants a module's name") end
  local loaded = engine.require("realm").current.modules
  if loaded[name] then return loaded[name] end
  if LOADING[name] then engine.raise(format("module '%s' requires itself, directly or through another", name)) end
  local loader, path = find_loader(name, loaded.package)
  LOADING[name] = true
  local _ <close> = setmetatable({ name = name }, unmark)
  local module = loader(name, path)
  if module ~= nil then loaded[name] = module end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name], path
end

return modules
