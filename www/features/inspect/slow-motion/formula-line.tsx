import type { JSX } from 'preact';
import { methodSpec, type Settings } from '#engine';
import { Formula } from '../../../ui/formula.tsx';
import { negativeFormula, positiveFormula, stepFormula } from '../../../ui/update-rule.ts';
import { useInspection } from '../inspection.ts';
import type { Scene } from './scene.ts';
import { stagesText } from './stages-text.ts';
import { settle, type StageName } from './stages.ts';

interface Term {
  /** The sign in front of it. */
  after?: string;
  /** The left side of its equation. */
  lead?: MathMl;
  math: MathMl;
  /** It is lit in these stages, and a click goes to the first. */
  stages: [StageName, ...StageName[]];
}

function samplingTerms({ route, frame }: Scene): Term[] {
  const up = tex`P(h \mid v) = \sigma(Wv + \beta)`;
  const opening: Term[] = [
    { math: tex`v`, stages: ['data', 'start'] },
    { after: '→', math: up, stages: ['data-hidden', 'hidden-probabilities', 'fantasy-hidden'] },
  ];
  if (route.chain === 'unseen') {
    const chain = tex`v' \sim \text{chain}`;
    const drawn = {
      data: chain,
      'last-update': chain,
      noise: chain,
      model: tex`v' \sim \text{model}`,
      neighbours: tex`v' = v \text{ with one flip}`,
      'base-rates': tex`v' \sim Q`,
    };
    const math = drawn[methodSpec(frame.settings.method).origin];
    return [...opening, { after: ';', math, stages: ['visible'] }];
  }
  return [
    ...opening,
    { after: '→', math: tex`h \sim P(h \mid v)`, stages: ['hidden'] },
    { after: '→', math: tex`P(v \mid h) = \sigma(W^\top h + \alpha)`, stages: ['visible-probabilities'] },
    { after: '→', math: tex`v \sim P(v \mid h)`, stages: ['visible'] },
  ];
}

function learningTerms(settings: Settings): Term[] {
  return [
    { math: positiveFormula(settings), stages: ['positive'] },
    { after: '−', math: negativeFormula(settings), stages: ['negative'] },
    { after: '=', math: tex`G`, stages: ['gradient'] },
    { after: '→', lead: tex`\Delta W =`, math: stepFormula(settings), stages: ['step'] },
    { after: '→', math: tex`W + \Delta W`, stages: ['weights'] },
  ];
}

/** The update as two lines of mathematics. The present term is lit, and each is a way to its stage. */
export function FormulaLine({ scene }: { scene: Scene }): JSX.Element {
  const { goToStage } = useInspection();
  const { frame, route, stage } = scene;
  const show = ({ after, lead, math, stages }: Term): JSX.Element => (
    <span key={stages[0]}>
      {after && <span aria-hidden="true">{after}</span>}
      <button
        type="button"
        data-part={`term-${stages[0]}`}
        title={stagesText.names[stages[0]]}
        aria-current={stages.includes(stage.name) ? 'step' : undefined}
        onClick={() => goToStage(settle({ name: stages[0], gibbs: stage.gibbs }, route))}
      >
        <span class="unseen">{stagesText.names[stages[0]]}</span>
        {lead && <Formula math={lead} />}
        <Formula math={math} />
      </button>
    </span>
  );
  return (
    <div class="formula-line" data-part="stage-formula">
      <p>{samplingTerms(scene).map(show)}</p>
      <p>{learningTerms(frame.settings).map(show)}</p>
    </div>
  );
}
