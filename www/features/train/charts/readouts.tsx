import type { ComponentChildren, JSX } from 'preact';
import { formatCount } from '../../../ui/format.ts';
import { measuresText } from '../../../ui/text/measures.ts';

interface ReadoutsProps {
  /** Where the numbers were measured. */
  update: number | undefined;
  /** What else they all share. */
  note?: string;
  children: ComponentChildren;
}

/** The numbers beside a chart, and the update that they belong to. */
export function Readouts({ update, note, children }: ReadoutsProps): JSX.Element {
  const notes = [note, update !== undefined && measuresText.at(formatCount(update))];
  return (
    <div class="readouts">
      {children}
      <p class="note">{notes.filter(Boolean).join(', ') || '\u00a0'}</p>
    </div>
  );
}
