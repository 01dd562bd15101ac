// Lua 5.4 for CodeMirror: tokens, their colours, and indentation.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

export const KEYWORDS = `and break do else elseif end false for function goto if in
  local nil not or repeat return then true until while`.split(/\s+/);

interface State {
  /** The indentation of the line that opened each block or bracket that is still open. */
  blocks: number[];
  /** The string or comment that goes on from the line before, and what ends it. */
  within?: { token: "string" | "comment"; end: string };
}

function readLong(stream: StringStream, state: State, { token, end }: NonNullable<State["within"]>): string {
  const isEnded = stream.skipTo(end) && stream.match(end);
  if (!isEnded) stream.skipToEnd();
  state.within = isEnded ? undefined : { token, end };
  return token;
}

function readToken(stream: StringStream, state: State): string | null {
  if (state.within) return readLong(stream, state, state.within);
  if (stream.eatSpace()) return null;
  const long = stream.match(/^(--)?\[(=*)\[/) as RegExpMatchArray | null;
  if (long) return readLong(stream, state, { token: long[1] ? "comment" : "string", end: `]${long[2]}]` });
  if (stream.match(/^--.*/)) return "comment";
  if (stream.match(/^"([^"\\]|\\.?)*"?|^'([^'\\]|\\.?)*'?/)) return "string";
  if (stream.match(/^0x[\da-f.]*(p[-+]?\d+)?|^\.?\d[\d.]*(e[-+]?\d+)?/i)) return "number";
  const isWord = stream.match(/^\w+/);
  if (!isWord && !stream.match(/^\.+/)) stream.next();
  const text = stream.current();
  if (/^(function|if|do|repeat|[({[])$/.test(text)) state.blocks.push(stream.indentation());
  if (/^(end|until|[)}\]])$/.test(text)) state.blocks.pop();
  if (!isWord) return "punctuation";
  if (KEYWORDS.includes(text)) return /^(nil|true|false)$/.test(text) ? "atom" : "keyword";
  return stream.match(/^\s*[({"']/, false) ? "variableName.function" : "variableName";
}

const language = StreamLanguage.define<State>({
  name: "lua",
  startState: () => ({ blocks: [] }),
  token: readToken,
  indent({ blocks, within }, line, { unit }) {
    const opened = blocks.at(-1);
    if (within) return null;
    return opened === undefined ? 0 : opened + (/^((end|until|else|elseif)\b|[)}\]])/.test(line) ? 0 : unit);
  },
  languageData: {
    commentTokens: { line: "--" },
    // One more letter, so that `ending` goes back to where it was.
    indentOnInput: /^\s*((end|until|else|elseif)\w?|[)}\]])$/,
  },
});

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--mark)" },
  { tag: [tags.number, tags.atom], color: "var(--changed)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.punctuation, color: "var(--dim)" },
  { tag: tags.function(tags.variableName), color: "var(--accent)" },
]);

export const lua = [language, syntaxHighlighting(colors)];
