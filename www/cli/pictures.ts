/** Pictures of 0s and 1s side by side, two pixels to a character. */
export function drawPictures(bits: ArrayLike<number>, { width, height }: { width: number; height: number }): string[] {
  const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
  const pixel = (picture: number, x: number, y: number): number =>
    y < height ? (bits[(picture * height + y) * width + x] ?? 0) : 0;
  const part = (picture: number, line: number): string =>
    range(width)
      .map((x) => '·▀▄█'[pixel(picture, x, 2 * line) + 2 * pixel(picture, x, 2 * line + 1)])
      .join('');
  const pictures = range(bits.length / (width * height));
  return range(Math.ceil(height / 2)).map((line) => pictures.map((picture) => part(picture, line)).join(' '));
}
