// Making elements. A string is always text, never markup.

import { HAS_COMMAND_KEY } from "../../engine/keyboard";

export type Child = Node | string;

/** What a shortcut's name starts with. */
export const CTRL = HAS_COMMAND_KEY ? "Cmd+" : "Ctrl+";

/** Strokes in a square of 16. */
const ICONS = {
  lob: "M1.5 14Q5.5-5 11.2 7.6M13 10.4a1.6 1.6 0 1 0 .01 0",
  code: "M5 4 1.5 8 5 12M11 4l3.5 4-3.5 4M9 3 7 13",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  link: "M6 10l4-4M7 4.5l1.2-1.2a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
  more: "M2.5 4h11M2.5 8h11M2.5 12h11",
  undo: "M5.5 2.5 2.5 5.5l3 3M2.5 5.5h7a3.75 3.75 0 0 1 0 7.5H6",
  chevron: "M4 6l4 4 4-4",
  close: "M4 4l8 8M12 4l-8 8",
};

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(properties: Partial<HTMLButtonElement>, onclick: () => void, ...children: Child[]) {
  return element("button", { ...properties, onclick }, ...children);
}

/** As `onmousedown`, it leaves the keys with the scene or the editor, and a phone's keyboard up. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

/** If not, giving the editor the focus would cover it with keys. */
export function hasKeyboard(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}

/** The words beside an icon, which a narrow bar leaves out. */
export function label(text: string): HTMLElement {
  return element("span", { className: "label" }, text);
}

export function icon(name: keyof typeof ICONS): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.classList.add("icon", name);
  svg.ariaHidden = "true";
  svg.append(path);
  return svg;
}

/** The item `step` places on from `current`, going round at the ends. */
export function neighbour<T>(items: T[], current: T, step: number): T | undefined {
  return items.at((items.indexOf(current) + step) % items.length);
}
