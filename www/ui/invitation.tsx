import './invitation.css';
import type { JSX } from 'preact';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';
import { controlsText } from './text/controls.ts';

/** For a screen that is empty until learning starts. `children` says what will then happen. */
export function Invitation({ onStart, children }: { onStart: () => void; children: string }): JSX.Element {
  return (
    <div class="invitation">
      <Button class="primary" part="invitation" onClick={onStart}>
        <Icon name="play" /> {controlsText.start}
      </Button>
      <p class="note">{children}</p>
    </div>
  );
}
