// Completion, and documentation under the pointer.

import {
  autocompletion,
  closeCompletion,
  completionStatus,
  selectedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { type EditorState, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Member } from "built:editor";
import { element } from "../ui/elements";
import { ALL_METHODS, membersOf, optionsAtEnd, outlineOf, valueAtEnd } from "./inference";
import { KEYWORDS } from "./lua";

/** How many characters on either side of the cursor are read. */
const REACH = 100_000;

function documentationOf({ name, class: owner, signatures, detail, text = "" }: Member): HTMLElement {
  const title = owner ? `${owner}:${name}` : name;
  const headings = (signatures ?? [detail ? `: ${detail}` : ""]).map((rest) =>
    element("div", { className: "signature" }, element("b", {}, title), rest),
  );
  const paragraphs = text.split("\n").map((paragraph) => {
    const parts = paragraph.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
    return element("p", {}, ...parts);
  });
  return element("div", { className: "documentation" }, ...headings, ...paragraphs);
}

function completionOf(member: Member): Completion {
  const { name, signatures, detail, text } = member;
  return {
    label: name,
    detail: signatures?.[0] ?? (detail && `: ${detail}`),
    info: text || signatures ? () => documentationOf(member) : undefined,
    type: signatures ? "function" : "field",
    boost: 1,
  };
}

function isInLiteral(state: EditorState, position: number): boolean {
  return /^(string|comment|number)$/.test(syntaxTree(state).resolveInner(position, -1).name);
}

function outlineBefore(state: EditorState, position: number): string {
  return outlineOf(state.sliceDoc(Math.max(position - REACH, 0), position));
}

/** The names in the code around the one being typed, of those that follow `separator`. */
function wordsAround(state: EditorState, from: number, to: number, separator: string): string[] {
  const code = `${state.sliceDoc(Math.max(from - REACH, 0), from)} ${state.sliceDoc(to, to + REACH)}`;
  const found = [...code.replace(/--.*/g, "").matchAll(/(\.\.|[.:]?)\b([A-Za-z_]\w*)/g)];
  const words = found.filter(([, before]) => (before === ".." ? "" : before) === separator);
  return [...new Set(words.map(([, , word = ""]) => word))];
}

/** What may follow the code in `outline`, which ends with `separator`. */
function completionsAfter(outline: string, separator: string, words: () => string[]): Completion[] {
  const known = separator ? membersOf(valueAtEnd(outline.slice(0, -1))?.is) : [];
  if (known.length > 0) return known.filter((member) => (separator === ":") === "class" in member).map(completionOf);
  const offers: Completion[] = [];
  if (separator === ":")
    offers.push(...ALL_METHODS.map((method) => ({ ...completionOf(method), detail: ` of ${method.class}` })));
  if (separator === "")
    offers.push(
      ...optionsAtEnd(outline).map((key) => ({ ...completionOf(key), apply: `${key.name} = `, boost: 2 })),
      ...membersOf("_G").map(completionOf),
      ...KEYWORDS.map((label) => ({ label, type: "keyword", boost: 1 })),
    );
  const offered = new Set(offers.map(({ label }) => label));
  return [...offers, ...words().flatMap((label) => (offered.has(label) ? [] : { label }))];
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const { from = pos, text = "" } = context.matchBefore(/\w+/) ?? {};
  if (isInLiteral(state, pos)) return null;
  const outline = outlineBefore(state, from);
  const separator = /(?<![.:])[.:]$/.exec(outline.slice(-2))?.[0] ?? "";
  const isNewName = /\b(local|for|local function) +$/.test(outline.slice(-30));
  // The list closes at a whole keyword, so that Enter after `end` starts a line.
  const validFor = (typed: string) => /^\w*$/.test(typed) && !KEYWORDS.includes(typed);
  if (!explicit && !separator && (!text || isNewName || !validFor(text))) return null;
  const options = completionsAfter(outline, separator, () => wordsAround(state, from, pos, separator));
  return { from, options, validFor };
}

function describe({ state }: EditorView, position: number): Tooltip | null {
  const word = state.wordAt(position);
  if (!word || isInLiteral(state, word.to)) return null;
  const name = state.sliceDoc(word.from, word.to);
  const key = optionsAtEnd(outlineBefore(state, word.from)).find((option) => option.name === name);
  const member = key ?? valueAtEnd(outlineBefore(state, word.to));
  if (!member?.text && !member?.signatures) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: documentationOf(member) }) };
}

/** Lets a key do its usual work when the list is not on show yet, or would add nothing. */
function closeIf(isNeedless: (state: EditorState) => boolean): (view: EditorView) => false {
  return (view) => {
    if (isNeedless(view.state)) closeCompletion(view);
    return false;
  };
}

function isTypedInFull(state: EditorState): boolean {
  const word = state.wordAt(state.selection.main.head);
  return word !== null && state.sliceDoc(word.from, word.to) === selectedCompletion(state)?.label;
}

export const completion = [
  Prec.highest(
    keymap.of([
      { key: "Escape", run: closeIf((state) => completionStatus(state) === "pending") },
      { key: "Enter", run: closeIf(isTypedInFull) },
    ]),
  ),
  autocompletion({ override: [complete], icons: false, optionClass: ({ type }) => type ?? "" }),
  hoverTooltip(describe, { hideOnChange: true }),
];
