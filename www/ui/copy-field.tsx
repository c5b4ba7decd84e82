import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useSurroundings } from './context.ts';
import { slidesText } from './text/slides.ts';

interface CopyFieldProps {
  text: string;
  label: string;
  button?: string;
  class?: string;
}

export function CopyField({ text, label, button = slidesText.copy, ...field }: CopyFieldProps): JSX.Element {
  const [{ shell }, input] = [useSurroundings(), useRef<HTMLInputElement>(null)];
  const [tried, setTried] = useState<{ text: string; worked: boolean }>();
  const worked = tried?.text === text ? tried.worked : undefined;
  const copy = async (): Promise<void> =>
    setTried({ text, worked: await shell.copy(input.current as HTMLInputElement) });
  return (
    <div class={`copy-field ${field.class ?? ''}`}>
      <input ref={input} type="url" readOnly value={text} aria-label={label} />
      <button class="primary" aria-live="polite" onClick={() => void copy()}>
        {worked ? slidesText.copied : button}
      </button>
      {worked === false && (
        <p class="note" role="status">
          {slidesText.refused}
        </p>
      )}
    </div>
  );
}
