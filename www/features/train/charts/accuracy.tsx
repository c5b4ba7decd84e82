// How well a model with label units recognises pictures.
import './accuracy.css';
import type { JSX } from 'preact';
import type { Accuracy } from '#engine';
import { pixelsOf } from '../../../engine/layout.ts';
import type { Run } from '../../../state/run/run.ts';
import { isShortName } from '../../../ui/class-names.ts';
import { formatCount } from '../../../ui/format.ts';
import { Popover } from '../../../ui/popover.tsx';
import { useRunView } from '../../../ui/run/use-run-view.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { accuracyText as text } from './accuracy-text.ts';
import { SeriesView, type Measure, type MeasureProps } from './measure.tsx';

/** A larger table could not be read. */
const MAX_CLASSES_IN_TABLE = 26;

function AccuracyView(props: MeasureProps): JSX.Element {
  const label = props.run.data.heldOut ? text.heldOut : text.training;
  const style = { label, colour: 'accent', unit: '%', part: 'accuracy', testId: 'accuracy' } as const;
  return (
    <SeriesView {...props} series={[{ ...style, of: (point) => point.accuracy }]}>
      <Popover part="mistakes" label={text.mistakes} button={text.mistakes}>
        <Mistakes run={props.run} />
      </Popover>
    </SeriesView>
  );
}

function Mistakes({ run }: { run: Run }): JSX.Element {
  const found = useRunView(run, () => run.measurements.presentAccuracy()).value;
  const { shape, classes = [] } = run.data.summary;
  if (!found) return <p class="note">{measuresText.measuring}</p>;
  const of = { shape, columns: pixelsOf(run.data.summary) };
  return (
    <div class={classes.every(isShortName) ? 'mistakes' : 'mistakes words'}>
      <p>{text.summary((100 - found.correct.value).toFixed(2), formatCount(found.rows), formatCount(found.update))}</p>
      {classes.length <= MAX_CLASSES_IN_TABLE && <Confusion confusion={found.confusion} classes={classes} />}
      <div class="stack">
        <p class="note">{text.worst}</p>
        <div class="worst-mistakes">
          {found.mistakes.map(({ pixels, truth, answer }) => {
            const words = `${classes[truth]} → ${classes[answer]}`;
            return (
              <figure>
                <Tiles values={pixels} of={of} palette="data" label={words} />
                <figcaption>
                  <span>{classes[truth]}</span> <span>→&nbsp;{classes[answer]}</span>
                </figcaption>
              </figure>
            );
          })}
        </div>
      </div>
    </div>
  );
}

function Confusion({ confusion, classes }: Pick<Accuracy, 'confusion'> & { classes: string[] }): JSX.Element {
  const mostWrong = Math.max(1, ...confusion.flatMap((counts, truth) => counts.toSpliced(truth, 1)));
  return (
    <table class="confusion">
      <caption class="note">{text.confusion}</caption>
      <tbody>
        <tr>
          <td />
          {classes.map((name) => (
            <th scope="col">
              <span>{name}</span>
            </th>
          ))}
        </tr>
        {confusion.map((counts, truth) => (
          <tr>
            <th scope="row">{classes[truth]}</th>
            {counts.map((count, answer) => (
              <td class={answer === truth ? 'right' : ''} style={{ '--share': count / mostWrong }}>
                {count || ''}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const ACCURACY: Measure = {
  words: () => ({
    title: text.title,
    caption: text.caption,
    math: tex`P(y \mid v) = \frac{e^{-F(v,y)}}{\sum_{y'} e^{-F(v,y')}}`,
    explanation: text.formula,
  }),
  isOffered: (run) => run.data.summary.classes !== undefined,
  View: AccuracyView,
};
