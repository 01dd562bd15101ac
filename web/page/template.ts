// How a page is put together, by the build and again by the page itself.

/** runtime.html. */
export function fillTemplate(template: string, script: string): string {
  return template.replace('id="lob-runtime">', (tag) => tag + script);
}

/** With no `<` in it, no text can end the element. */
export function jsonElement(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>\n`;
}
