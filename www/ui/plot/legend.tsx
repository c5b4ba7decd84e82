import './plot.css';
import type { JSX } from 'preact';
import type { Colour } from '../appearance.ts';

/** How a series is told from the others. The same object goes to its shape, its legend and its readout. */
export interface Key {
  label: string;
  colour: Colour;
  dashed?: boolean;
  /** What it is drawn as, unless that is a line. */
  symbol?: 'bars' | '↑' | '↓' | '●';
}

export function Swatch({ colour, dashed, symbol }: Omit<Key, 'label'>): JSX.Element {
  const look = symbol === 'bars' ? 'patch' : symbol ? 'symbol' : dashed ? 'dashed' : 'solid';
  return (
    <i class={`swatch ${look}`} style={{ color: `var(--${colour})` }} aria-hidden="true">
      {look === 'symbol' && symbol}
    </i>
  );
}

export function Legend({ keys }: { keys: (Key | false)[] }): JSX.Element {
  const entry = (key: Key): JSX.Element => (
    <span key={key.label}>
      <Swatch {...key} />
      {key.label}
    </span>
  );
  return <p class="legend">{keys.map((key) => key && entry(key))}</p>;
}
