// The visitor's keys and typing, as SDL would report them.

import type { SendInput } from "./messages";

export const HAS_COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Far more than a field holds, and far less than the stack on which it gets there. */
const MAX_TEXT = 65536;

/** SDL's bits for the left-hand keys. */
export const Modifier = { shift: 0x1, ctrl: 0x40, alt: 0x100, command: 0x400 } as const;

/** Runs of `KeyboardEvent.code`, each after its first USB usage ID, which is SDL's scancode. */
const USAGES: [number, string][] = [
  [4, "ABCDEFGHIJKLMNOPQRSTUVWXYZ".replace(/./g, "Key$& ")],
  [30, "1234567890".replace(/./g, "Digit$& ")],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
  [51, "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"],
  [70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp"],
  [83, "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"],
  [89, "1234567890".replace(/./g, "Numpad$& ")],
  [99, "NumpadDecimal IntlBackslash ContextMenu Power NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24"],
  [224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
];

const SCANCODES = new Map(
  USAGES.flatMap(([first, codes]) => (codes.match(/\S+/g) ?? []).map((code, i) => [code, first + i] as const)),
);

export function modifiersOf(event: KeyboardEvent | MouseEvent): number {
  const { shift, ctrl, alt, command } = Modifier;
  return (+event.shiftKey * shift) | (+event.ctrlKey * ctrl) | (+event.altKey * alt) | (+event.metaKey * command);
}

/** Presses and releases the key with that `KeyboardEvent.code`. */
export function tapKey(send: SendInput, code: string, modifiers = 0): void {
  for (const isDown of [true, false]) send("key", SCANCODES.get(code) ?? 0, 0, isDown ? modifiers : 0, isDown, false);
}

function hasCtrl(event: KeyboardEvent): boolean {
  return (event.ctrlKey && !event.altKey) || event.metaKey; // Ctrl with Alt is AltGr on Windows
}

/** In lower case. A layout with no Latin letters has them where a US keyboard does. */
export function nameOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** Refreshing, zooming, the address bar, tabs, finding and the developer's tools. */
function isForBrowser(event: KeyboardEvent): boolean {
  return (hasCtrl(event) ? /^([-+=flnqrtw1-9]|tab|pageup|pagedown)$/ : /^f(5|6|11|12)$/).test(nameOf(event));
}

/** A phone's keyboard gives no `code`, but names the keys that edit. */
function sendKey(send: SendInput, event: KeyboardEvent): void {
  const scancode = SCANCODES.get(event.code || event.key);
  const character = /^[a-z0-9]$/i.test(event.key) ? event.key.toLowerCase().charCodeAt(0) : 0;
  if (scancode) send("key", scancode, character, modifiersOf(event), event.type === "keydown", event.repeat);
}

/**
 * `field` is an unseen input within `stage`, which has the focus while lob takes text. That brings up a phone's
 * keyboard, and lets input methods and pasting work.
 */
export function listenToKeyboard(stage: HTMLElement, field: HTMLInputElement, send: SendInput): void {
  stage.addEventListener("keydown", (event) => {
    if (event.isComposing || isForBrowser(event)) return;
    sendKey(send, event);
    const isCharacter = [...event.key].length === 1 && !hasCtrl(event);
    const isPaste = hasCtrl(event) ? nameOf(event) === "v" : event.shiftKey && event.key === "Insert";
    // Typing can outrun the field's focus. lob ignores text that it has not asked for.
    if (isCharacter) send("text", event.key);
    const goesOn = event.target === field && (isPaste || /^(Dead|Process|Unidentified)$/.test(event.key));
    if (!goesOn && !(hasCtrl(event) && event.key === "0")) event.preventDefault();
  });
  stage.addEventListener("keyup", (event) => {
    sendKey(send, event);
    // macOS reports no release of a key that was let go while Command was down.
    if (event.key === "Meta") send("leave", true);
  });
  const sendTyped = () => {
    if (field.value) send("text", field.value.slice(0, MAX_TEXT));
    field.value = "";
  };
  field.addEventListener("input", (event) => (event as InputEvent).isComposing || sendTyped());
  field.addEventListener("compositionend", sendTyped);
  stage.addEventListener("focusout", (event) => {
    if (!stage.contains(event.relatedTarget as Node | null)) send("leave", true);
  });
}
