import type { JSX } from 'preact';

const FILLED = {
  play: 'M8 4.5v15l12-7.5z',
  pause: 'M6.5 5h3.5v14H6.5zM14 5h3.5v14H14z',
  step: 'M5.5 6v12l9-6zM17.5 6h1v12h-1z',
};

const OUTLINED = {
  reset: 'M5 4.5v5h5M5.6 9.5A7.3 7.3 0 1 1 5 14',
  close: 'M6 6l12 12M18 6 6 18',
  menu: 'M4 6.5h16M4 12h16M4 17.5h16',
  sliders: 'M4 7h9M18 7h2M4 17h2M11 17h9M15.5 4v6M8.5 14v6',
  dice: 'M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1',
  formula: 'M17.5 7.5V5h-11l6 7-6 7h11v-2.5',
  enlarge: 'M14 4.5h5.5V10M10 19.5H4.5V14M19 5l-5.5 5.5M5 19l5.5-5.5',
  share: 'M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8',
  download: 'M12 4v11M8 11.5l4 4 4-4M5 20h14',
  open: 'M3.5 6h6l2 2.5h9V19h-17z',
  plus: 'M12 5v14M5 12h14',
  left: 'M14.5 6l-6 6 6 6',
  right: 'M9.5 6l6 6-6 6',
  up: 'M6 14.5l6-6 6 6',
  film: 'M3.5 6h12v12h-12zM15.5 10.5l5-3v9l-5-3',
  down: 'M6 9.5l6 6 6-6',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  warning: 'M12 4 3 20h18zM12 10.5v4M12 17.3v.1',
  present: 'M3.5 5h17v11h-17zM12 16v4M8 20h8',
};

export type IconName = keyof typeof FILLED | keyof typeof OUTLINED;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path
        d={{ ...FILLED, ...OUTLINED }[name]}
        fill={name in FILLED ? 'currentColor' : 'none'}
        stroke="currentColor"
        stroke-width="2"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
