// The visitor's mouse and fingers. One finger is the left button; two pan and pinch.

import { Modifier, modifiersOf } from "./keyboard";
import type { SendInput } from "./messages";

/** SDL's buttons, by their bits in `PointerEvent.buttons`. */
const BUTTONS = new Map([
  [1, 1],
  [4, 2],
  [2, 3],
]);
const LEFT = 1;
const RIGHT = 2;
/** In one notch of a wheel, by `WheelEvent.deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** For a pinch that multiplies the distance between the fingers by e. */
const PINCH_NOTCHES = 8;

interface Point {
  x: number;
  y: number;
}

/** A page in a frame leaves the focus and the wheel to its host until it is clicked. */
export function hasVisitor(): boolean {
  return window === top || document.hasFocus();
}

export function listenToPointer(stage: HTMLElement, send: SendInput): void {
  const fingers = new Map<number, Point>();
  let held = 0;
  let isPinching = false;

  function moveTo({ x, y }: Point, modifiers: number): void {
    const box = stage.getBoundingClientRect();
    send("pointer", Math.floor((x - box.x) * devicePixelRatio), Math.floor((y - box.y) * devicePixelRatio), modifiers);
  }

  function hold(buttons: number): void {
    for (const [bit, button] of BUTTONS) if ((buttons ^ held) & bit) send("button", button, (buttons & bit) !== 0);
    held = buttons;
  }

  function pinch(): (Point & { spread: number }) | undefined {
    const [a, b] = fingers.values();
    return a && b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) + 1 };
  }

  // With Alt, a pinch moves the view even in a scene that has the mouse. It lasts until every finger is lifted.
  function onTouch(event: PointerEvent): void {
    const before = pinch();
    if (event.type === "pointerup" || event.type === "pointercancel") fingers.delete(event.pointerId);
    else fingers.set(event.pointerId, { x: event.x, y: event.y });
    const now = pinch();
    isPinching ||= now !== undefined;
    if (!isPinching) moveTo(event, 0);
    if (isPinching && event.type !== "pointermove") hold(0);
    if (now) moveTo(now, Modifier.alt);
    hold(now ? RIGHT : isPinching || fingers.size === 0 ? 0 : LEFT);
    if (now && before && event.type === "pointermove")
      send("wheel", PINCH_NOTCHES * Math.log(now.spread / before.spread));
    if (fingers.size > 0) return;
    isPinching = false;
    send("leave", false);
  }

  function onPointer(event: PointerEvent): void {
    if (event.type === "pointerdown") stage.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") return onTouch(event);
    if (event.type !== "pointercancel") moveTo(event, modifiersOf(event));
    hold(stage.hasPointerCapture(event.pointerId) ? event.buttons : 0); // not a drag that began elsewhere
  }

  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    stage.addEventListener(type, onPointer);
  stage.addEventListener("pointerleave", (event) => event.pointerType === "touch" || send("leave", false));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener(
    "wheel",
    (event) => {
      if (!hasVisitor()) return;
      event.preventDefault();
      moveTo(event, modifiersOf(event));
      send("wheel", -event.deltaY / (NOTCH[event.deltaMode] ?? 1));
    },
    { passive: false },
  );
}
