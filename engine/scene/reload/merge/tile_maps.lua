-- Merges edits to tile maps. The cells that the run has set stay, and so do the characters that have walked about.

---@type lob.Engine
local engine = ...

---Characters start where a map's signs put them, so an edit that shifts the map changes their `position` too. That is
---not what the user changed.
---@param merge lob.Merge
---@param edit lob.Edit
---@param has_edited_map table<lob.World, true>
---@return boolean
local function is_shifted_start(merge, edit, has_edited_map)
  local node = merge.base.nodes[edit.number]
  if edit.key ~= "position" or engine.kind(node) ~= "character" or not has_edited_map[node.world] then return false end
  return (merge:run_changes(edit.number) or {}).position ~= nil
end

---@param merge lob.Merge
return function(merge)
  local base, has_edited_map, remaining = merge.base, {}, {}
  for _, edit in ipairs(merge.edits) do
    local node = base.nodes[edit.number]
    if engine.kind(node) == "tiles" and not merge.superseded[node] then
      if edit.key == "contents" or edit.key == "position" then has_edited_map[node.world] = true end
      if edit.key == "contents" then
        edit.is_applied = true
        if engine.merge_contents(node, edit.old, edit.new) then
          merge.conflicts:add_slot(base, edit.number, nil, "a cell of %s changed")
        end
      end
    end
  end
  for _, edit in ipairs(merge.edits) do
    if not is_shifted_start(merge, edit, has_edited_map) then remaining[#remaining + 1] = edit end
  end
  merge.edits = remaining
end
