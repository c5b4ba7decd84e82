import './code-panel.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useSurroundings } from '../../../ui/context.ts';
import { bound, Choice } from '../../../ui/fields.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { slidesText } from '../../../ui/text/slides.ts';
import { useInspection } from '../inspection.ts';
import NUMPY from './cd-in-numpy.txt?raw';
import { codeText as text } from './code-text.ts';
import { Pseudocode } from './pseudocode.tsx';
import type { Scene } from './scene.ts';

export function CodePanel({ scene }: { scene: Scene }): JSX.Element {
  const { listing } = useInspection().view;
  return (
    <Panel
      part="code"
      title={text.title}
      heading={<Choice {...bound(listing)} look="tabs" label={text.title} options={text.listings} />}
      caption={text.captions[listing.value]}
    >
      {listing.value === 'numpy' ? <InNumPy /> : <Pseudocode scene={scene} />}
    </Panel>
  );
}

/** The whole of plain CD-k. tests/course/test_lesson_code.py runs it. */
function InNumPy(): JSX.Element {
  const [{ shell }, code] = [useSurroundings(), useRef<HTMLElement>(null)];
  const [worked, setWorked] = useState<boolean>();
  return (
    <div class="numpy">
      <pre tabIndex={0}>
        <code ref={code}>{NUMPY}</code>
      </pre>
      <button aria-live="polite" onClick={() => void shell.copy(code.current as HTMLElement).then(setWorked)}>
        {worked ? slidesText.copied : slidesText.copy}
      </button>
      {worked === false && (
        <p class="note" role="status">
          {slidesText.refused}
        </p>
      )}
    </div>
  );
}
