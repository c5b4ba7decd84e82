import type { JSX } from 'preact';
import { largest } from '../../../ui/palette.ts';

interface BarsProps {
  /** The text alternative. */
  label: string;
  heights: ArrayLike<number>;
  /** The height that fills the picture; the tallest bar's unless given. */
  top?: number;
  topLabel: string;
  /** Evenly spaced from the left edge to the right. */
  ticks: string[];
  /** Bars to be outlined from top to bottom, so that even an empty one is seen. */
  flagged?: number[];
}

export function Bars({
  label,
  heights,
  top = largest(heights) || 1,
  topLabel,
  ticks,
  flagged = [],
}: BarsProps): JSX.Element {
  const bar = (place: number, height: number): string => `M${place + 0.08} 1h0.84v${-height}h-0.84z`;
  return (
    <figure class="bars note">
      <span>{topLabel}</span>
      <div>
        <svg role="img" aria-label={label} viewBox={`0 0 ${heights.length} 1`} preserveAspectRatio="none">
          <path d={Array.from(heights, (height, place) => bar(place, height / top)).join('')} />
          <path class="flagged" d={flagged.map((place) => bar(place, 1)).join('')} />
        </svg>
      </div>
      <figcaption>
        {ticks.map((tick) => (
          <span>{tick}</span>
        ))}
      </figcaption>
    </figure>
  );
}
