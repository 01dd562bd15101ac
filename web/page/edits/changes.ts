// The differences between two texts, and a merge of two sets of them.

import { diffArrays } from "diff";

/** Replaces a range of the older text. */
export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Bounds the time of a diff, which is quadratic in the number of items that differ. */
const MAX_DIFFERENCES = 2000;

/** Runs of items that are kept, removed or added, in order. Lists that are too unlike share only their two ends. */
export function diff(before: string[], after: string[]): { value: string[]; added?: boolean; removed?: boolean }[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const middle = diffArrays(removed, added, { maxEditLength: MAX_DIFFERENCES }) ?? [
    { value: removed, removed: true },
    { value: added, added: true },
  ];
  return [{ value: before.slice(0, head) }, ...middle, { value: before.slice(before.length - tail) }];
}

/** A number is one token, so that a merge never mixes the digits of two. */
function tokensOf(text: string): string[] {
  return text.match(/-?[\d.]+e[-+]\d+|-?[\w.#]+| +|./gsu) ?? [];
}

export function changesBetween(before: string, after: string): Change[] {
  const changes: Change[] = [];
  let position = 0;
  for (const { value, added, removed } of diff(tokensOf(before), tokensOf(after))) {
    const text = value.join("");
    const change = { from: position, to: added ? position : position + text.length, insert: added ? text : "" };
    position = change.to;
    if (!added && !removed) continue;
    const last = changes.at(-1);
    if (last?.to === change.from) Object.assign(last, { to: change.to, insert: last.insert + change.insert });
    else changes.push(change);
  }
  return changes;
}

/** Makes both sets of changes to `base`. Where they overlap, only `ours` are made. */
export function merge(base: string, ours: string, theirs: string): { text: string; isWhole: boolean } {
  const [own, other] = [changesBetween(base, ours), changesBetween(base, theirs)];
  const accepted = other.filter((a) => !own.some((b) => a.from <= b.to && b.from <= a.to));
  let [text, position] = ["", 0];
  for (const { from, to, insert } of [...own, ...accepted].sort((a, b) => a.from - b.from)) {
    text += base.slice(position, from) + insert;
    position = to;
  }
  return { text: text + base.slice(position), isWhole: accepted.length === other.length };
}
