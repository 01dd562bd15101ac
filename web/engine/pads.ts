// Game pads, which a browser lets a page poll and nothing more. Every pad acts as the one pad.

import type { SendInput } from "./messages";

/** Where a browser's standard layout has each of SDL's buttons, and each of its triggers. */
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const TRIGGERS = [6, 7];
const STICK_AXES = [0, 1, 2, 3];

function furthest(values: number[]): number {
  return values.reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most), 0);
}

/** It sends only changes. Call its result for a new run, which knows of nothing that is held. */
export function listenToPads(send: SendInput): () => void {
  let axes: number[] = [];
  let buttons: boolean[] = [];
  let isPolling = false;

  function poll(): void {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const newAxes = [
      ...STICK_AXES.map((axis) => furthest(pads.map((pad) => pad.axes[axis] ?? 0))),
      ...TRIGGERS.map((button) => furthest(pads.map((pad) => pad.buttons[button]?.value ?? 0))),
    ];
    const newButtons = BUTTONS.map((button) => pads.some((pad) => pad.buttons[button]?.pressed));
    newAxes.forEach((value, i) => value !== (axes[i] ?? 0) && send("pad_axis", i, value));
    newButtons.forEach((isDown, i) => isDown !== (buttons[i] ?? false) && send("pad_button", i, isDown));
    [axes, buttons] = [newAxes, newButtons];
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => isPolling || poll());
  return () => ([axes, buttons] = [[], []]);
}
