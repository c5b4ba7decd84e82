/** Control characters, and the marks that break a line or reverse the direction of what follows. */
export const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** Names and labels come from files, and a sentence that quotes one must not steer a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, ' ');
}
