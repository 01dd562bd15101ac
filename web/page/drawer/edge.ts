// The drawer's edge, which resizes it: at its left on a wide screen, and at its top on a narrow one.

import { element } from "../ui/elements";

/** Of the room that it shares with the stage, in per cent. */
const MIN_SHARE = 20;
const MAX_SHARE = 80;
const KEY_STEPS = new Map([
  ["ArrowLeft", 2],
  ["ArrowUp", 2],
  ["ArrowRight", -2],
  ["ArrowDown", -2],
]);

export function edgeOf(drawer: HTMLElement): HTMLElement {
  const edge = element("div", { className: "edge", role: "separator", ariaLabel: "Size of the code", tabIndex: 0 });

  /** Moves the drawer's top left corner to a point, and then by `step` per cent. */
  function moveTo({ x, y }: { x: number; y: number }, step = 0): void {
    const room = (drawer.parentElement ?? drawer).getBoundingClientRect();
    const isBeside = drawer.offsetWidth < room.width - 1;
    const wanted = 100 * (isBeside ? (room.right - x) / room.width : (room.bottom - y) / room.height) + step;
    const share = Math.min(Math.max(wanted, MIN_SHARE), MAX_SHARE);
    drawer.style.setProperty(isBeside ? "--width" : "--height", `${share}%`);
    edge.ariaValueNow = share.toFixed(0);
  }

  edge.onpointerdown = (event) => {
    event.preventDefault(); // which keeps the focus where it is
    edge.setPointerCapture(event.pointerId);
  };
  edge.onpointermove = (event) => edge.hasPointerCapture(event.pointerId) && moveTo(event);
  edge.onkeydown = ({ key }) => {
    if (KEY_STEPS.has(key)) moveTo(drawer.getBoundingClientRect(), KEY_STEPS.get(key));
  };
  return edge;
}
