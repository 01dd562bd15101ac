// Keeps the page within what an on-screen keyboard leaves. Safari lays its keyboard over the page.

import { HAS_COMMAND_KEY } from "../../engine/keyboard";

export function fillViewport(root: HTMLElement): void {
  const follow = () => {
    const visible = visualViewport;
    const isCovered = visible && Math.abs(visible.scale - 1) < 0.01 && visible.height < innerHeight - 1;
    root.style.top = isCovered ? `${visible.offsetTop}px` : "";
    root.style.height = isCovered ? `${visible.height}px` : "";
  };
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, follow);
  // An iPhone would zoom in on small text as it takes the focus. It still lets fingers zoom.
  const meta = document.querySelector<HTMLMetaElement>("meta[name=viewport]");
  if (meta && HAS_COMMAND_KEY) meta.content += ", maximum-scale=1";
}
