// What was understood, beside the controls that correct it.
import type { JSX } from 'preact';
import { describe } from '../../engine/import/description.ts';
import type { DataPreview } from '../../engine/import/module.ts';
import { Icon } from '../../ui/icon.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import type { Attempt } from './attempt.ts';
import { CorrectionFields } from './correction-fields.tsx';
import { QuestionCard } from './question-card.tsx';
import { importText, understandingText } from './text.ts';

const MAX_SHOWN = 20;

export function Preview({ attempt }: { attempt: Attempt }): JSX.Element {
  const [preview, refusal] = [attempt.preview.value, attempt.refusal.value];
  const question = refusal && <QuestionCard refusal={refusal} attempt={attempt} />;
  return (
    <div class="own-data-columns">
      {preview ? <FirstRows preview={preview} isStale={refusal !== undefined} /> : question}
      <div class="stack">
        {preview && (question ?? <Understood preview={preview} />)}
        <CorrectionFields attempt={attempt} />
      </div>
    </div>
  );
}

function Understood({ preview: { understanding } }: { preview: DataPreview }): JSX.Element {
  const { facts, doubts } = describe(understanding, understandingText);
  const { format } = understanding.conversion;
  return (
    <div aria-live="polite" data-part="understood">
      <h3>{understandingText.size(understanding)}</h3>
      <p class="note">
        {understandingText.formats[format]}
        {format !== 'pictures' && ` · ${understanding.part}`}
      </p>
      <ul>
        {facts.map((fact) => (
          <li>{fact}</li>
        ))}
      </ul>
      {doubts.map((doubt) => (
        <p class="own-data-warning">
          <Icon name="warning" />
          {doubt}
        </p>
      ))}
    </div>
  );
}

function FirstRows({ preview, isStale }: { preview: DataPreview; isStale: boolean }): JSX.Element {
  const { understanding, bits, labels } = preview;
  const { units, shape, rows } = understanding;
  const shown = Math.min(rows, MAX_SHOWN);
  return (
    <figure class="stack" data-part="first-rows">
      <div class={isStale ? 'first-rows outdated' : 'first-rows'} style={{ '--across': Math.ceil(Math.sqrt(shown)) }}>
        {Array.from({ length: shown }, (_, row) => (
          <div>
            <Tiles
              values={bits.subarray(row * units, (row + 1) * units)}
              of={{ shape, columns: units }}
              palette="data"
              label={importText.row(row + 1)}
            />
            {labels[row] !== undefined && <span title={labels[row]}>{labels[row]}</span>}
          </div>
        ))}
      </div>
      <figcaption class="note">{isStale ? importText.staleRows : importText.firstRows(shown)}</figcaption>
    </figure>
  );
}
