// What the code before the cursor refers to, as far as lob's definitions and plain assignments tell.

import built, { type Member } from "built:editor";

const TYPES = new Map(Object.entries(built.types));
/** How many assignments are followed, as in `local gfx = lob.gfx`. */
const MAX_DEPTH = 8;
/** In an outline: a name, and then fields, methods, calls and indices. */
const CHAIN = String.raw`[A-Za-z_]\w*(?:\s*[.:]\s*[A-Za-z_]\w*| *[@$])*`;
const LAST_CHAIN = new RegExp(String.raw`(?<!\w)(${CHAIN})\s*$`);
const WHOLE_CHAIN = new RegExp(String.raw`^\s*${CHAIN}\s*$`);
/** In characters. */
const MAX_CHAIN = 200;
const STRING_OR_COMMENT = /(--)?\[(=*)\[[^]*?\]\2\]|--.*|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/g;

/** The code without comments, with `@` for each string, `(…)` and `{…}`, and `$` for each `[…]`. Open brackets stay. */
export function outlineOf(code: string): string {
  const bare = code.replace(STRING_OR_COMMENT, (text) => (text.startsWith("--") ? "" : "@"));
  const levels = [""];
  for (const part of bare.split(/([(){}[\]])/)) {
    const closes = /^[)}\]]$/.test(part) && levels.length > 1;
    if (closes) levels.pop();
    if (/^[({[]$/.test(part)) levels.push(part);
    else levels[levels.length - 1] += !closes ? part : part === "]" ? "$" : "@";
  }
  return levels.join("");
}

/** With those that it inherits. */
export function membersOf(type: string | undefined): Member[] {
  const found = type === undefined ? undefined : TYPES.get(type);
  if (!found) return [];
  const inherited = membersOf(found.parent).filter(({ name }) => !found.members.some((own) => own.name === name));
  return [...found.members, ...inherited];
}

export const ALL_METHODS = [...TYPES.values()].flatMap(({ members }) => members.filter((member) => member.class));

function memberOf(type: string | undefined, name: string): Member | undefined {
  return membersOf(type).find((member) => member.name === name);
}

/** By the last line that assigns to it, or else as a global. */
function variable(name: string, outline: string, depth: number): Member | undefined {
  for (const line of [...outline.matchAll(/^[ \t]*(?:local )?(\w[\w, ]*)=(?!=)(.*)/gm)].reverse()) {
    const [, names = "", values = ""] = line;
    const value = values.split(",")[names.split(",").findIndex((other) => other.trim() === name)];
    if (value === undefined || !WHOLE_CHAIN.test(value)) continue;
    return depth < MAX_DEPTH ? evaluate(value, outline.slice(0, line.index), depth + 1) : undefined;
  }
  return memberOf("_G", name);
}

function evaluate(chain: string, outline: string, depth: number): Member | undefined {
  const [first = "", ...steps] = chain.match(/\w+|[@$]/g) ?? [];
  let value = variable(first, outline, depth);
  for (const step of steps) value = step === "@" ? value && { name: "", is: value.returns } : memberOf(value?.is, step);
  return value;
}

/** What the expression that an outline ends with stands for. */
export function valueAtEnd(outline: string): Member | undefined {
  const tail = outline.slice(-MAX_CHAIN);
  const found = LAST_CHAIN.exec(tail);
  return found ? evaluate(found[0], outline.slice(0, found.index - tail.length), 0) : undefined;
}

/** The options of the call whose table the outline ends in, if it ends where a key goes. */
export function optionsAtEnd(outline: string): Member[] {
  const brace = outline.lastIndexOf("{");
  if (brace < Math.max(outline.lastIndexOf("("), 0) || !/[{,;]$/.test(outline.trimEnd())) return [];
  const before = outline.slice(0, brace).trimEnd();
  const isInParentheses = /[(,]$/.test(before) && before.lastIndexOf("(") > before.lastIndexOf("{");
  return membersOf(valueAtEnd(isInParentheses ? before.slice(0, before.lastIndexOf("(")) : before)?.takes);
}
