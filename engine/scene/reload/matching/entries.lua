-- Matches the entries of two lists, or the members of two worlds, as a diff matches lines. An entry is known by what
-- set-up put in it.

---@type lob.Engine
local engine = ...

local diff = engine.require("scene/reload/graph/diff")
local tasks = engine.require("scene/api/tasks")

---How many references deep two entries are compared.
local DEPTH = 4

---@class lob.Entries
---@field matching lob.Matching
---@field marks table<any, integer> a hash of any node of either set-up
local Entries = {}
Entries.__index = Entries

---@param graph lob.Graph
---@param slots table
---@return any[]? the entries, unless one of them is no node, or there are holes
function Entries.of(graph, slots)
  local entries = {}
  for i, entry in ipairs(slots) do
    if not graph.numbers[entry] then return nil end
    entries[i] = entry
  end
  for key in next, slots do
    if math.type(key) == "integer" and key > #entries then return nil end
  end
  return entries
end

---A matched node counts as its number in the base, and any other as what it holds, down to the depth of `inner`.
---@param matching lob.Matching
---@param inner? table<any, integer>
---@return table<any, integer>
local function marks_over(matching, inner)
  local base, new, known = matching.base, matching.new, {}
  return setmetatable({}, {
    __index = function(_, node)
      local matched = matching.new_of[node] and node or matching.old_of[node]
      if matched then return base.numbers[matched] end
      local slots = inner and not known[node] and (base.slots[base.numbers[node]] or new.slots[new.numbers[node]])
      if inner and slots then known[node] = engine.digest(slots, inner) + (matching.code_hashes[node] or 0) end
      return known[node] or matching.code_hashes[node]
    end,
  })
end

---@param matching lob.Matching
---@return lob.Entries
function Entries.new(matching)
  local marks = marks_over(matching)
  for _ = 1, DEPTH do marks = marks_over(matching, marks) end
  return setmetatable({ matching = matching, marks = marks }, Entries)
end

---@param entries any[]
---@return integer[]
function Entries:digests(entries)
  local digests = {}
  for i, entry in ipairs(entries) do digests[i] = self.marks[entry] or engine.digest({ entry }, self.marks) end
  return digests
end

---@param graph lob.Graph
---@param entries any[]
---@return table<integer, integer>[] for each, the set of its slots' hashes
function Entries:features(graph, entries)
  local sets = {}
  for i, entry in ipairs(entries) do
    sets[i] = {}
    for key, value in next, graph.slots[graph.numbers[entry]] or {} do
      sets[i][engine.digest({ [key] = value }, self.marks)] = 1
    end
  end
  return sets
end

---@param entries any[]
---@param first integer
---@param last integer
---@param matched table<any, any>
---@return any[]
local function unmatched(entries, first, last, matched)
  local result = {}
  for i = first, last do result[#result + 1] = not matched[entries[i]] and entries[i] or nil end
  return result
end

---Pairs entries that are in the same place but differ. If their number has changed too, the most similar are paired.
---@param old any[]
---@param new any[]
function Entries:match_edited(old, new)
  local matching = self.matching
  local partners = #old ~= #new and #old * #new <= diff.MAX_COMPARISONS
    and diff.pair_similar(self:features(matching.base, old), self:features(matching.new, new), 0)
  for i, entry in ipairs(old) do matching:match(entry, new[not partners and i or partners and partners[i]]) end
end

---An entry that holds the same nodes as an old one is that entry, with other plain values: a running number, say.
---@param graph lob.Graph
---@param entries any[]
---@return integer[]
function Entries:digests_of_contents(graph, entries)
  local digests = {}
  for i, entry in ipairs(entries) do
    local contents = {}
    for key, value in next, type(entry) == "table" and graph.slots[graph.numbers[entry]] or {} do
      contents[key] = graph.numbers[value] and value or nil
    end
    digests[i] = engine.digest(contents, self.marks)
  end
  return digests
end

---Whether the pairs leave only one reading: entries were edited in place, or only added, or only removed. Among entries
---that are alike there is no telling which were, and that matters if code may know them by their index.
---@param partners table<integer, integer>
---@param old integer[]
---@param new integer[]
---@param are_indexed boolean
---@return boolean
local function is_sure(partners, old, new, are_indexed)
  local count, is_in_place, is_paired, is_kept = 0, true, {}, {}
  for i, j in next, partners do
    count, is_in_place = count + 1, is_in_place and i == j
    is_paired[#old > #new and i or j], is_kept[old[i]] = true, true
  end
  if #old == #new then return is_in_place end
  for i, digest in ipairs(are_indexed and (#old > #new and old or new) or {}) do
    if not is_paired[i] and is_kept[digest] then return false end
  end
  return count == math.min(#old, #new)
end

---The usual case, which needs no deep digests: each entry is as it was, and unlike the others, in its own slots.
---@param old any[]
---@param new any[]
---@return boolean
function Entries:are_plainly_in_place(old, new)
  local matching, is_seen = self.matching, {}
  for i, entry in ipairs(#old == #new and old or {}) do
    if not rawequal(matching.new_of[entry], new[i]) then
      local digest = matching:digest(matching.base, entry)
      if is_seen[digest] or digest ~= matching:digest(matching.new, new[i]) then return false end
      is_seen[digest] = true
    end
  end
  return #old == #new
end

---@param old_digests integer[]
---@param new_digests integer[]
---@param are_indexed boolean
---@return table<integer, integer> partners of equal entries, even if they have changed places
---@return lob.Span[] gaps
---@return boolean is_sure
local function pair_by(old_digests, new_digests, are_indexed)
  local partners, gaps = diff.align(old_digests, new_digests)
  local is_taken = {}
  for _, j in next, partners do is_taken[j] = true end
  for i, j in next, diff.pair_equals(old_digests, new_digests) do
    if not partners[i] and not is_taken[j] then partners[i] = j end
  end
  return partners, gaps, is_sure(partners, old_digests, new_digests, are_indexed)
end

---@param old any[]
---@param new any[]
---@return boolean is_sure
function Entries:match(old, new)
  local matching = self.matching
  if self:are_plainly_in_place(old, new) then
    self:match_edited(old, new)
    return true
  end
  -- If every entry on one side has been matched by name, the rest can only have been added or removed.
  local is_settled = not unmatched(old, 1, #old, matching.new_of)[1] or not unmatched(new, 1, #new, matching.old_of)[1]
  local first = old[1] or new[1]
  local are_indexed = type(first) == "table" and not tasks.is_job(first)
  local partners, gaps, sure = pair_by(self:digests(old), self:digests(new), are_indexed)
  if not sure and #old ~= #new and type(old[1]) == "table" then
    local by_contents, _, is_sure_of_contents =
      pair_by(self:digests_of_contents(matching.base, old), self:digests_of_contents(matching.new, new), true)
    if is_sure_of_contents then partners, gaps, sure = by_contents, {}, true end
  end
  for i, j in pairs(partners) do matching:match(old[i], new[j]) end
  for _, gap in ipairs(gaps) do
    self:match_edited(unmatched(old, gap.old_first, gap.old_last, matching.new_of),
      unmatched(new, gap.new_first, gap.new_last, matching.old_of))
  end
  return sure or is_settled
end

---The collider of a legend's entry can only match one for the same sign.
---@param member any
---@return string
local function kind_of(member)
  local kind = engine.kind(member)
  return kind == "collider" and member.sign and string.format("tile %q", member.sign) or kind
end

---@param members userdata[]
---@return table<string, userdata[]>
local function by_kind(members)
  local groups = {}
  for _, member in ipairs(members) do
    local kind = kind_of(member)
    groups[kind] = groups[kind] or {}
    table.insert(groups[kind], member)
  end
  return groups
end

---An object lists its members kind by kind, and a kind after those that it refers to.
---@param node table|userdata
---@param old_slots table
---@param new_slots table
---@return boolean is_sure
function Entries:match_slots(node, old_slots, new_slots)
  local old, new = Entries.of(self.matching.base, old_slots) or {}, Entries.of(self.matching.new, new_slots) or {}
  if type(node) == "table" then return self:match(old, new) end
  local old_groups, new_groups, sure = by_kind(old), by_kind(new), true
  for _, member in ipairs(old) do
    local kind = kind_of(member)
    if new_groups[kind] then sure = self:match(old_groups[kind], new_groups[kind]) and sure end
    new_groups[kind] = nil
  end
  return sure
end

return Entries
