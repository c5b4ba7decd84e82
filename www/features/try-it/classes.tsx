// Label units in play: the model's answer, and the class that it is asked to dream.
import './classes.css';
import type { JSX } from 'preact';
import type { Look } from '../../engine/extras.ts';
import { useWorkspace } from '../../ui/context.ts';
import { formatNumber } from '../../ui/format.ts';
import { isShortName } from '../../ui/class-names.ts';
import { Panel } from '../../ui/panel.tsx';
import { useLatest } from '../../ui/use-query.ts';
import type { Model } from './model.ts';
import { netText as text } from './net-text.ts';
import { usePlayground } from './playground.ts';

/** Upright bars have room for a digit or a letter beneath them. Words get a row each. */
const MAX_BARS = { upright: 10, rows: 4 };

type Seen = Look & { isBlank: boolean };

/** What the model makes of a picture. An empty pad is given no name, unless the data has empty rows too. */
export function useSeen({ service, classes, examples }: Model, picture: Uint8Array): Seen | undefined {
  const look = async (): Promise<Seen> => {
    const seen = await service.look(picture);
    const isEmptyFrom = (start: number): boolean => !examples.subarray(start, start + picture.length).includes(1);
    const isBlank = !picture.includes(1) && !examples.some((_, at) => at % picture.length === 0 && isEmptyFrom(at));
    if (isBlank) seen.reconstruction.fill(0, seen.reconstruction.length - classes.length);
    return { ...seen, isBlank };
  };
  return useLatest(look, [picture]);
}

const percent = (share: number): string =>
  share > 0.999 ? '> 99.9' : share < 0.001 ? '< 0.1' : (100 * share).toFixed(1);

export function RecognitionPanel({ model, seen }: { model: Model; seen: Seen | undefined }): JSX.Element {
  return (
    <Panel
      part="recognition"
      title={text.recognition}
      caption={text.recognitionCaption(model.classes.length, model.units.code !== undefined)}
      math={tex`P(y \mid \data{v}) = \frac{e^{-F(\data{v},y)}}{\sum_{y'} e^{-F(\data{v},y')}}`}
      explanation={text.recognitionFormula}
    >
      {seen && <Answer classes={model.classes} seen={seen} withEnergies />}
    </Panel>
  );
}

type AnswerProps = { classes: string[]; seen: Seen; withEnergies?: boolean };

/** P(y|v) for each class, or for the likeliest if there are many. */
export function Answer({ classes, seen, withEnergies }: AnswerProps): JSX.Element {
  const all = classes.map((name, index) => ({
    name,
    share: seen.labelProbabilities[index] ?? 0,
    energy: seen.labelEnergies[index] ?? 0,
  }));
  const areWords = classes.some((name) => !isShortName(name));
  const likeliest = all.toSorted((a, b) => b.share - a.share).slice(0, MAX_BARS[areWords ? 'rows' : 'upright']);
  const [best] = likeliest;
  return (
    <div class={areWords ? 'answer-bars words' : 'answer-bars'} data-blank={seen.isBlank || undefined}>
      <p aria-live="polite" data-part="answer">
        <b data-testid="answer">{!seen.isBlank && best?.name}</b>
        <span data-testid="confidence">{seen.isBlank ? text.blank : `${percent(best?.share ?? 0)}%`}</span>
      </p>
      <ol>
        {(areWords ? likeliest : all.filter((label) => likeliest.includes(label))).map(({ name, share, energy }) => (
          <li title={`${name}: ${percent(share)}%`}>
            <i style={{ '--share': share }} />
            <b>{name}</b>
            {withEnergies && <span class="note">{formatNumber(energy - (best?.energy ?? 0), 2)}</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Says where a model that names pictures is to be had. A lesson has chosen its model on purpose. */
export function NoLabels({ model }: { model: Model }): JSX.Element | null {
  const [{ params }, { isLesson }] = [usePlayground(), useWorkspace()];
  if (isLesson) return null;
  return (
    <p class="note row no-labels">
      {text.noLabels}
      <button onClick={() => (params.model.value = 'labels')}>
        {model.isDigits ? text.askLabels : text.tryLabels}
      </button>
    </p>
  );
}

/** The class that the link asks for. A model without label units dreams whatever it likes. */
export function useWantedClass({ classes }: Model): string | undefined {
  const { value } = usePlayground().params.class;
  return classes.length > 0 && value !== '' ? value : undefined;
}

export function ClassChoice({ model }: { model: Model }): JSX.Element {
  const wanted = usePlayground().params.class;
  return (
    <div class="class-choice" role="group" aria-label={text.classToDream} data-part="class">
      {[...model.classes, ''].map((name) => (
        <button aria-pressed={name === wanted.value} onClick={() => (wanted.value = name)}>
          {name || text.anyClass}
        </button>
      ))}
    </div>
  );
}
