// Short messages over the top of the stage.

import { button, element, icon, keepFocus } from "./elements";

const PLAIN_MILLISECONDS = 4000;
const MAX_NOTICES = 3;

export const notices = element("div", { className: "notices", role: "status" });

/** A plain one goes by itself. The others stay until they are dismissed. */
export function notify(text: string, tone: "plain" | "warning" | "error" = "plain"): void {
  const notice = element("div", { className: `notice ${tone}` }, element("p", {}, text));
  const dismiss = button({ className: "tool", ariaLabel: "Dismiss" }, () => notice.remove(), icon("close"));
  dismiss.onmousedown = keepFocus;
  if (tone === "plain") setTimeout(() => notice.remove(), PLAIN_MILLISECONDS);
  else notice.append(dismiss);
  const others = [...notices.children].filter((other) => other.textContent !== text);
  notices.replaceChildren(...others.slice(1 - MAX_NOTICES), notice);
}
