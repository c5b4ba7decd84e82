/** Whether a class's name fits where a digit does: two narrow characters, or one wide one such as 猫. */
export function isShortName(name: string): boolean {
  return /^(?:[ -~]{1,2}|.)$/u.test(name);
}
