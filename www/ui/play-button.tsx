import type { JSX } from 'preact';
import { controlsText } from './text/controls.ts';
import { IconButton } from './icon.tsx';

interface PlayButtonProps {
  isPlaying: boolean;
  onClick: () => void;
}

export function PlayButton({ isPlaying, onClick }: PlayButtonProps): JSX.Element {
  const action = isPlaying ? 'pause' : 'play';
  return (
    <IconButton
      class="primary play"
      data-part="play"
      data-testid="play"
      icon={action}
      label={controlsText[action]}
      onClick={onClick}
    />
  );
}
