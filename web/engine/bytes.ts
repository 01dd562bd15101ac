// Comparing and encoding the contents of files.

import type { Bytes } from "./scene";

/** The most that one call takes as arguments. */
const CHUNK = 0x4000;

export function toBase64(bytes: Bytes): string {
  let binary = "";
  for (let i = 0; i < bytes.length; i += CHUNK) binary += String.fromCharCode(...bytes.subarray(i, i + CHUNK));
  return btoa(binary);
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function toUtf8(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** Without any UTF-8 mark, and with U+FFFD for what is not UTF-8. */
export function fromUtf8(bytes: Bytes): string {
  return new TextDecoder().decode(bytes);
}

export function areSame(a: Bytes | undefined, b: Bytes | undefined): boolean {
  return a === b || (a !== undefined && a.length === b?.length && a.every((byte, i) => byte === b[i]));
}
