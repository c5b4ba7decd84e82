import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { shareText } from './text.ts';

/** What the largest QR code holds. Links are ASCII. */
const MAX_CHARACTERS = 2953;
/** The blank margin that the standard asks for. */
const QUIET_ZONE = 4;

/** Black on white in every theme, since not every phone reads the reverse. A click makes it fill the window. */
export function QrCode({ text }: { text: string }): JSX.Element {
  const [isLarge, setLarge] = useState(false);
  const code = useMemo(() => text.length <= MAX_CHARACTERS && encode(text, { border: QUIET_ZONE }), [text]);
  if (!code) return <p class="note">{shareText.tooLong}</p>;
  const squares = code.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <button class="qr-code" data-large={isLarge || undefined} onClick={() => setLarge(!isLarge)}>
      <svg viewBox={`0 0 ${code.size} ${code.size}`} role="img" aria-label={shareText.qrCode}>
        <rect width="100%" height="100%" fill="#fff" />
        <path d={squares.join('')} fill="#000" shape-rendering="crispEdges" />
      </svg>
      <span class="note">{isLarge ? shareText.shrink : shareText.enlarge}</span>
    </button>
  );
}
