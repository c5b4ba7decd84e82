// What was understood, beside the controls that correct it.
import type { JSX } from 'preact';
import { describe, tidy } from '../../engine/import/description.ts';
import type { DataPreview, Understanding } from '../../engine/import/module.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { THRESHOLDS, type Attempt } from './attempt.ts';
import { importText, understandingText } from './text.ts';

const MOST_SHOWN = 20;

export function Preview({ preview, attempt }: { preview: DataPreview; attempt: Attempt }): JSX.Element {
  const { understanding } = preview;
  const { facts, doubts } = describe(understanding, understandingText);
  return (
    <div class="own-data-columns">
      <FirstRows preview={preview} />
      <div class="stack">
        <div aria-live="polite" data-part="understood">
          <h3>{understandingText.size(understanding)}</h3>
          <p class="note">
            {understandingText.formats[understanding.format]}
            {understanding.format !== 'pictures' && ` · ${understanding.part}`}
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
        <CorrectionFields understanding={understanding} attempt={attempt} />
      </div>
    </div>
  );
}

function FirstRows({ preview: { understanding, bits, labels } }: { preview: DataPreview }): JSX.Element {
  const { units, shape, rows } = understanding;
  const shown = Math.min(rows, MOST_SHOWN);
  return (
    <figure class="stack" data-part="first-rows">
      <div class="first-rows" style={{ '--across': Math.ceil(Math.sqrt(shown)) }}>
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
      <figcaption class="note">{importText.firstRows(shown)}</figcaption>
    </figure>
  );
}

function CorrectionFields({ understanding, attempt }: { understanding: Understanding; attempt: Attempt }): JSX.Element {
  const { format, parts, part, shape, labels, labelChoices, threshold } = understanding;
  const asked = attempt.untried.value.reduce((all, more) => ({ ...all, ...more }), attempt.corrections.value);
  const { invert = false, transpose = false, columns: inColumns = false, cut = '' } = asked;
  // The field holds the shape as the file stores it.
  const sides =
    shape && (attempt.corrections.value.transpose ? [shape.height, shape.width] : [shape.width, shape.height]);
  const label = labels?.from === 'column' ? String(labels.column.number) : labels ? '' : 'none';
  const columns = labelChoices.map((column) => [String(column.number), understandingText.column(column)] as const);
  const isCorrected = attempt.corrections.value.label !== undefined;
  const asFound = label === '' || isCorrected ? [['', importText.asFound] as const] : [];
  return (
    <div class="corrections" data-part="corrections">
      {parts.length > 1 && (
        <Select
          part="part"
          label={importText.part}
          options={parts.map((name) => [name, name] as const)}
          value={part}
          onChange={(name) => attempt.choose({ part: name })}
        />
      )}
      <TextField
        label={importText.shape}
        value={sides?.join('x') ?? 'none'}
        onChange={(text) => attempt.correct({ shape: text || undefined })}
      />
      <TextField
        label={importText.threshold}
        value={tidy(threshold)}
        range={THRESHOLDS}
        onChange={(text) => attempt.correct({ threshold: text || undefined })}
      />
      {columns.length + asFound.length > 0 && (
        <Select
          part="label"
          label={importText.label}
          options={[...asFound, ['none', importText.noLabel], ...columns]}
          value={label}
          onChange={(choice) => attempt.choose({ label: choice || undefined })}
        />
      )}
      {format !== 'pictures' && (
        <TextField
          label={importText.cut}
          value={String(cut)}
          onChange={(text) => attempt.correct({ cut: text || undefined })}
        />
      )}
      <div class="row">
        {format !== 'pictures' && (
          <Switch label={importText.columns} value={inColumns} onChange={(on) => attempt.choose({ columns: on })} />
        )}
        <Switch label={importText.invert} value={invert} onChange={(on) => attempt.choose({ invert: on })} />
        {shape && (
          <Switch label={importText.transpose} value={transpose} onChange={(on) => attempt.choose({ transpose: on })} />
        )}
      </div>
    </div>
  );
}
