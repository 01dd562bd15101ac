-- Reads the LuaLS definitions in include/lua, for the reference and for the test that holds them to the live API.
-- Each block of `---` comments, with the statement after it, becomes one entry:
--   kind      "alias", "class", "function" or "value"
--   name      the alias's or class's name
--   path      what the statement defines, such as `lob.mesh`, `lob.mesh.box` or `Mesh:area`
--   class     for a method, the class that it belongs to
--   text, type, parent, fields, params, returns, overloads
local definitions = {}

-- Splits "type words" at the first space that is outside brackets and does not follow a colon or touch a bar.
local function split_type(text)
  local depth = 0
  for i, character in text:gmatch("()(.)") do
    depth = depth + (character:find("[({[<]") and 1 or character:find("[)}%]>]") and -1 or 0)
    if character == " " and depth == 0 and not text:find("^[:|]", i - 1) and not text:find("^|", i + 1) then
      return text:sub(1, i - 1), (text:sub(i + 1):gsub("^# ?", ""))
    end
  end
  return text, ""
end

local function add_member(list, line)
  local name, rest = split_type(line)
  local type, text = split_type(rest)
  list[#list + 1] = { name = name:gsub("%?$", ""), optional = name:find("%?$") ~= nil, type = type, text = text }
  return list[#list]
end

-- Each takes the rest of its line, and may return what a plain comment line after it continues.
local tags = {}

function tags.alias(entry, line)
  entry.kind, entry.name, entry.type = "alias", line:match("^(%S+) ?(.*)")
end

function tags.class(entry, line)
  entry.kind, entry.name, entry.parent = "class", line:gsub("^%(%a+%) ", ""):match("^([%w_.]+)%s*:?%s*(%S*)")
end

function tags.type(entry, line) entry.type = split_type(line) end

function tags.field(entry, line) return add_member(entry.fields, line) end

function tags.param(entry, line)
  if not line:find("^self ") then return add_member(entry.params, line) end
  entry.self_type = line:match("^self (%S+)")
end

function tags.overload(entry, line) table.insert(entry.overloads, line) end

tags["return"] = function(entry, line)
  local type, rest = split_type(line)
  local name, text = rest:match("^([%l_.]*) ?(.*)")
  if line:find(" # ") then name, text = "", rest end
  table.insert(entry.returns, { type = type, name = name, text = text })
  return entry.returns[#entry.returns]
end

local function new_entry()
  return { text = "", fields = {}, params = {}, returns = {}, overloads = {} }
end

local function read_comment(entry, comment)
  local tag, rest = comment:match("^@(%a+) ?(.*)")
  if tag then
    entry.continued = tags[tag] and tags[tag](entry, rest)
  elseif comment:find("^|") then
    entry.type = (entry.type .. "|" .. split_type(comment:match("^|%s*(.*)"))):gsub("^|", "")
  else
    local target = entry.continued or entry
    target.text = (target.text .. " " .. comment:gsub("^%s+", "")):gsub("^ ", "")
  end
end

-- `classes` maps the file's local names to the classes that they stand for.
local function read_statement(entry, line, classes)
  local function_path, variable = line:match("^function ([%w_.:]+)"), line:match("^local ([%w_]+)")
  if function_path then
    entry.kind, entry.path, entry.class = "function", function_path, classes[function_path:match("^[%w_]+")]
  elseif variable then
    classes[variable] = entry
  elseif line:find("^[%w_.]+ = ") then
    entry.kind, entry.path = entry.kind or "value", line:match("^[%w_.]+")
  end
end

local function read_file(path)
  local entries, classes, entry = {}, {}, new_entry()
  local function finish()
    if entry.kind then entries[#entries + 1] = entry end
    entry = new_entry()
  end
  for line in io.lines(path) do
    local comment = line:match("^%-%-%-(.*)")
    if comment then
      if entry.kind and (comment:find("^@class") or comment:find("^@alias")) then finish() end
      read_comment(entry, comment)
    else
      read_statement(entry, line, classes)
      finish()
    end
  end
  finish()
  return entries
end

-- Returns the entries of each file, by its name without `.lua`. Run from the repository's root.
function definitions.read()
  local files = {}
  local listing <close> = assert(io.popen("ls include/lua/*.lua"))
  for path in listing:lines() do files[path:match("([%w_]+)%.lua$")] = read_file(path) end
  assert(files.lob, "include/lua/lob.lua is missing; run this from the repository's root")
  return files
end

return definitions
