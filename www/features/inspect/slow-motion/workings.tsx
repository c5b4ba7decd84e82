// The two ways in which arithmetic is laid out: in pictures, and in figures.
import { Fragment, type JSX } from 'preact';
import type { DataSummary } from '#engine';
import { formatNumber } from '../../../ui/format.ts';
import { largest, type Palette } from '../../../ui/palette.ts';
import { Tiles } from '../../../ui/tiles.tsx';

export interface Operand {
  /** The sign in front of it. */
  after?: string;
  name: string;
  values: Float32Array;
  palette: Palette;
  scale?: number;
}

type OperandsProps = { operands: Operand[]; of?: Pick<DataSummary, 'shape' | 'columns'> };

export function Operands({ operands, of }: OperandsProps): JSX.Element {
  return (
    <div class="operands">
      {operands.map(({ after, name, values, palette, scale = largest(values) }) => (
        <Fragment key={name}>
          {after && <span class="stage-sign">{after}</span>}
          <figure>
            <Tiles label={name} of={of ?? { columns: values.length }} {...{ values, palette, scale }} />
            <figcaption class="note">{name}</figcaption>
          </figure>
        </Fragment>
      ))}
    </div>
  );
}

export interface Entry {
  /** Its `data-entry`. */
  id: string;
  sign?: string;
  name: string;
  /** A bit is given as text, to be shown without decimals. */
  value: number | string | undefined;
  isResult?: boolean;
}

export function Ledger({ entries }: { entries: (Entry | false)[] }): JSX.Element {
  return (
    <table class="ledger" aria-live="polite">
      <tbody>
        {entries.map(
          (entry) =>
            entry && (
              <tr key={entry.id} class={entry.isResult ? 'result' : undefined} data-entry={entry.id}>
                <th scope="row">
                  <span>{entry.sign}</span>
                  {entry.name}
                </th>
                <td>{typeof entry.value === 'number' ? formatNumber(entry.value, 4) : entry.value}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}
