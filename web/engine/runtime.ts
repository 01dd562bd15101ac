// The parts of the page that are the same for every scene.

import packed from "built:packed";
import { fromBase64, fromUtf8 } from "./bytes";
import type { Bytes } from "./scene";

export interface Runtime {
  /** The address of the worker's script. */
  worker: string;
  wasm: Bytes;
  fonts: { plain: Bytes; bold: Bytes; mono: Bytes };
}

/** From gzip in base64. */
async function unpack(text: string): Promise<Bytes> {
  const stream = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function unpackText(text: string): Promise<string> {
  return fromUtf8(await unpack(text));
}

export async function loadRuntime(): Promise<Runtime> {
  const [worker, wasm, plain, bold, mono] = await Promise.all([
    unpack(packed.worker),
    unpack(packed.wasm),
    unpack(packed.plain),
    unpack(packed.bold),
    unpack(packed.mono),
  ]);
  return {
    worker: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
    wasm,
    fonts: { plain, bold, mono },
  };
}

/** The licence notices of all that the page contains. */
export function loadNotices(): Promise<string> {
  return unpackText(packed.notices);
}
