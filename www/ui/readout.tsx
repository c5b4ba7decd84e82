import './readout.css';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Doubt } from '#engine';
import type { Colour } from './appearance.ts';
import { useFocus } from './context.ts';
import { describeAccuracy, describeDoubt, formatEstimate, type Estimate } from './estimate.ts';
import { formatCount } from './format.ts';
import { Swatch } from './plot/legend.tsx';
import { Popover } from './popover.tsx';
import { measuresText } from './text/measures.ts';
import { shellText } from './text/shell.ts';

export interface ReadoutProps {
  /** Undefined while it is being measured. */
  quantity: Estimate | undefined;
  /** With a colour, the readout is also its line's legend. */
  label?: ComponentChildren;
  colour?: Colour;
  dashed?: boolean;
  /** Nats unless given. */
  unit?: string;
  /** Sentences on how it was measured. */
  details?: ComponentChildren[];
  /** Reasons not to trust it. */
  doubts?: Doubt[];
  /** For an estimate that has not had all its work: whether that is going on. Its doubts then wait for the end. */
  unfinished?: 'narrowing' | 'rough';
  /** In place of as many as its error allows, for a number in a sum. */
  decimals?: number;
  large?: boolean;
  /** It is of an earlier model than the one on screen, so it is pale. */
  isDated?: boolean;
  part?: string;
  testId?: string;
}

/** A number, its unit, and whether it is exact, an estimate or a bound. Pressing it opens any small print. */
export function Readout(props: ReadoutProps): JSX.Element {
  const { quantity, label, colour, dashed, unit = shellText.nats, large, isDated, part, testId } = props;
  const { details = [], unfinished } = props;
  const doubts = (props.doubts ?? []).filter(({ code }) => !unfinished || code === 'missed-mode');
  const caveats = [...(unfinished ? [measuresText.whyUnfinished[unfinished]] : []), ...doubts.map(describeDoubt)];
  const smallPrint = quantity ? [...caveats, ...describeAccuracy(quantity), ...details] : [];
  const [value, kind] = quantity
    ? [
        formatEstimate(quantity, props.decimals),
        unfinished ? measuresText.unfinished[unfinished] : shellText.kinds[quantity.kind],
      ]
    : [];
  // A missed mode has been found and counted, and the range allows for more.
  const open = doubts.filter(({ code }) => code !== 'missed-mode');
  const warning =
    open.length > 0 && measuresText[open.every(({ code }) => code === 'loose-bound') ? 'loose' : 'unreliable'];
  const result = value && (
    <span data-testid={testId}>
      <Value text={value} />{' '}
      <span class="note">
        {unit && `${unit}, `}
        <span class="kind">
          {warning && (
            <span class="doubts" data-part="doubts">
              {warning}{' '}
            </span>
          )}
          {kind}
        </span>
      </span>
    </span>
  );
  return (
    <div class={`readout ${large ? 'large' : ''} ${isDated ? 'dated' : ''}`} data-part={part}>
      {label && (
        <span class="readout-label">
          {colour && <Swatch colour={colour} dashed={dashed} />}
          {label}{' '}
        </span>
      )}
      {smallPrint.length > 0 ? (
        <Popover
          label={measuresText.howMeasured([value, unit, warning, kind].filter(Boolean).join(' '))}
          buttonClass="estimate"
          button={result}
        >
          <div class="stack small-print">
            {smallPrint.map((sentence) => (
              <p>{sentence}</p>
            ))}
          </div>
        </Popover>
      ) : (
        (result ?? <span class="note">{measuresText.measuring}</span>)
      )}
    </div>
  );
}

/** The numbers beside a chart in a `.chart-row`, the update that they belong to, and a `note` of what else they share. */
export function Readouts(props: {
  update: number | undefined;
  note?: string;
  children: ComponentChildren;
}): JSX.Element {
  const notes = [props.note, props.update !== undefined && measuresText.at(formatCount(props.update))];
  return (
    <div class="readouts">
      {props.children}
      <p class="note">{notes.filter(Boolean).join(', ') || '\u00a0'}</p>
    </div>
  );
}

/** A large readout for what is not in nats, and comes as text. `children` are its note. */
export function Result(
  props: Pick<ReadoutProps, 'label' | 'colour' | 'part'> & { text: string; children?: ComponentChildren },
): JSX.Element {
  return (
    <p class="readout large" data-part={props.part}>
      <span class="readout-label">
        {props.colour && <Swatch colour={props.colour} />}
        {props.label}
      </span>
      <Value text={props.text} />
      <span class="note">{props.children}</span>
    </p>
  );
}

/** A result's number. A lesson that points at it makes it large, and keeps what it was before the step beside it. */
export function Value({ text }: { text: string }): JSX.Element {
  const { hasRun } = useFocus();
  const earlier = useRef<string>(null);
  if (!hasRun.value) earlier.current = text;
  return (
    <span class="value">
      <b>{text}</b>
      {hasRun.value && earlier.current && (
        <>
          {' '}
          <span class="earlier">{shellText.was(earlier.current)}</span>
        </>
      )}
    </span>
  );
}
