import type { JSX } from 'preact';
import { keepText } from '../features/file/text.ts';
import { report } from '../state/notices.ts';
import { IconButton } from './icon.tsx';
import { savePicture } from '../app/picture.ts';

/** Saves the panel that it stands in. */
export function PictureButton({ title }: { title: string }): JSX.Element {
  return (
    <IconButton
      class="quiet picture-button"
      data-part="picture"
      icon="download"
      label={keepText.picture(title)}
      onClick={(event) => void savePicture(event.currentTarget.closest('.panel') as HTMLElement).catch(report)}
    />
  );
}
