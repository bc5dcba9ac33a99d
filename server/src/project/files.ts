const utf8 = new TextDecoder();

/** Drops a byte-order mark. Bytes that are not UTF-8 become U+FFFD. */
export function decode(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}
