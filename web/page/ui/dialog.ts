// Modal dialogs. The browser gives the focus back when one closes.

import { button, type Child, element } from "./elements";

/** Whether the visitor pressed the button named `confirm`. Without one, it can only be closed. */
export function showDialog(heading: string, body: Child, confirm?: string): Promise<boolean> {
  const dialog = element("dialog", { ariaLabel: heading }, element("h2", {}, heading), body);
  const cancel = button({ className: "button", autofocus: true }, () => dialog.close(), confirm ? "Cancel" : "Close");
  const buttons = element("div", { className: "buttons" }, cancel);
  if (confirm) buttons.append(button({ className: "button primary" }, () => dialog.close(confirm), confirm));
  dialog.append(buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === confirm);
    };
  });
}

export function askToConfirm(heading: string, text: string, confirm: string): Promise<boolean> {
  return showDialog(heading, element("p", {}, text), confirm);
}
