// A scene in an address. After `#lob1=` comes the base64url of a zlib stream, which holds one line of JSON,
// {"main": NAME, "options": [WORD...], "files": [[NAME, LENGTH]...]}, and then the files' bytes in that order.
// People keep links, so another format needs another number.

import { fromBase64, fromUtf8, toBase64 } from "../../engine/bytes";
import type { Bytes, Files, Scene } from "../../engine/scene";
import { checkScene } from "../stored_scene";

const PREFIX = "#lob1=";
/** In characters after the prefix. */
const MAX_LENGTH = 64_000;
const MAX_INFLATED_BYTES = 8_000_000;
const LIMITS = "A link holds up to 64,000 characters, which unpack to at most 8 MB.";

interface Header {
  main: string;
  options: string[];
  files: [name: string, length: number][];
}

export async function fragmentOf({ main, options, files }: Scene): Promise<string> {
  const header: Header = { main, options, files: [...files].map(([name, bytes]) => [name, bytes.length]) };
  const whole = new Blob([JSON.stringify(header), "\n", ...files.values()]);
  if (whole.size <= MAX_INFLATED_BYTES) {
    const deflated = await new Response(whole.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
    const text = toBase64(new Uint8Array(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    if (text.length <= MAX_LENGTH) return PREFIX + text;
  }
  throw new Error(`This scene is too large for a link, so download the page instead. ${LIMITS}`);
}

/** Undefined as soon as it passes the limit. */
async function inflate(deflated: Bytes): Promise<Bytes | undefined> {
  const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MAX_INFLATED_BYTES) return undefined;
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function parse(bytes: Bytes): Scene {
  let position = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const header = JSON.parse(fromUtf8(bytes.subarray(0, position))) as Header;
  const files: Files = new Map();
  for (const [name, length] of header.files) {
    if (!Number.isInteger(length) || length < 0) throw new Error("not a length");
    files.set(name, bytes.slice(position, (position += length)));
  }
  if (position !== bytes.length) throw new Error("the lengths do not add up");
  return checkScene({ main: header.main, options: header.options, files });
}

/** Undefined if the fragment is not meant as a scene. */
export async function sceneIn(fragment: string): Promise<Scene | undefined> {
  if (!/^#lob\d+=/.test(fragment)) return undefined;
  if (!fragment.startsWith(PREFIX)) throw new Error("This link was made by a newer lob than this playground.");
  const text = fragment.slice(PREFIX.length);
  try {
    const bytes = text.length <= MAX_LENGTH && (await inflate(fromBase64(text.replace(/-/g, "+").replace(/_/g, "/"))));
    if (bytes) return parse(bytes);
  } catch {
    throw new Error("This link is cut short or damaged. Ask for it again, or for the page as a file.");
  }
  throw new Error(`This link’s scene is too large. ${LIMITS}`);
}
