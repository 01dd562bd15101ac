// What a page needs of the browser.

/** A module of one function, with no parameters, results or locals. */
function acceptsCode(...code: number[]): boolean {
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const [types, functions] = [
    [1, 4, 1, 0x60, 0, 0],
    [3, 2, 1, 0],
  ];
  const body = [10, code.length + 4, 1, code.length + 2, 0, ...code, 0x0b];
  return WebAssembly.validate(new Uint8Array([...header, ...types, ...functions, ...body]));
}

const NEEDS: Record<string, () => boolean> = {
  WebAssembly: () => "WebAssembly" in window,
  "WebAssembly SIMD": () => acceptsCode(0x41, 0, 0xfd, 0x0f, 0x1a), // i32.const 0, i8x16.splat, drop
  "WebAssembly exceptions": () => acceptsCode(0x06, 0x40, 0x19, 0x0b), // try, catch_all, end
  OffscreenCanvas: () => "OffscreenCanvas" in window,
  DecompressionStream: () => "DecompressionStream" in window,
};

/** The name of the first one that it lacks. */
export function missingFeature(): string | undefined {
  return Object.entries(NEEDS).find(([, isThere]) => !isThere())?.[0];
}
