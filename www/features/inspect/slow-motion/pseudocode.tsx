import type { ComponentChildren, JSX } from 'preact';
import { methodSpec, type Settings } from '#engine';
import { Formula } from '../../../ui/formula.tsx';
import { stepFormula } from '../../../ui/update-rule.ts';
import { hasWeights } from '../../../ui/weighted-particles.ts';
import { codeText as text } from './code-text.ts';
import type { Scene } from './scene.ts';
import { IN_GIBBS_STEP, isAmong, type StageName } from './stages.ts';

/** The run's own update, with the lines of the present stage lit. p is always a probability, and h a sample. */
export function Pseudocode({ scene: { frame, route, stage } }: { scene: Scene }): JSX.Element {
  const line = (
    name: StageName | undefined,
    maths: MathMl[],
    words?: ComponentChildren,
    isInner = false,
  ): JSX.Element => (
    <li class={isInner ? 'inner' : undefined} aria-current={name === stage.name ? 'step' : undefined}>
      {maths.map((math) => (
        <Formula math={math} />
      ))}
      {words}
    </li>
  );
  const { particleWeights: weights, settings } = frame;
  const pass = isAmong(IN_GIBBS_STEP, stage.name) && <span class="note">{text.pass(stage.gibbs)}</span>;
  const unweighted = methodSpec(settings.method).origin === 'model' ? text.everyState : text.drawn;
  const drawn = weights ? text.weighted[weights.logZGuess === undefined ? 'flips' : 'noise'] : unweighted;
  const [positive, negative] = statistics(settings);
  const chain = (
    <>
      {route.chain === 'from-data'
        ? line('start', [tex`\fantasy{v} \leftarrow \data{v_0}`])
        : line('start', [tex`\fantasy{v} \leftarrow`], text.kept)}
      {line(undefined, [], [text.repeat(route.k), pass])}
      {line('hidden-probabilities', [tex`\fantasy{p} \leftarrow \sigma(W \fantasy{v} + \beta)`], '', true)}
      {line('hidden', [tex`h \sim \text{Bernoulli}(\fantasy{p})`], '', true)}
      {line('visible-probabilities', [tex`q \leftarrow \sigma(W^\top h + \alpha)`], '', true)}
      {line('visible', [tex`\fantasy{v} \sim \text{Bernoulli}(q)`], '', true)}
    </>
  );
  return (
    <ol class="pseudocode">
      {line('data', [tex`\data{v_0} \leftarrow`], text.batch)}
      {line('data-hidden', [tex`\data{p_0} \leftarrow \sigma(W \data{v_0} + \beta)`])}
      {route.chain === 'unseen' ? line('visible', [tex`\fantasy{v} \leftarrow`], drawn) : chain}
      {line('fantasy-hidden', [tex`\fantasy{p} \leftarrow \sigma(W \fantasy{v} + \beta)`])}
      {line('positive', [tex`G^+ \leftarrow`, positive])}
      {line('negative', [tex`G^- \leftarrow`, negative])}
      {line('gradient', [tex`G \leftarrow G^+ - G^-`])}
      {line('step', [tex`\Delta W \leftarrow`, stepFormula(settings)])}
      {line('weights', [tex`W \leftarrow W + \Delta W`])}
      {biasUpdates(settings).map((pieces) => line('weights', pieces))}
    </ol>
  );
}

function statistics({ centring, method }: Settings): [positive: MathMl, negative: MathMl] {
  if (hasWeights({ method })) {
    return centring
      ? [
          tex`\data{\langle w\,(p_0 - \lambda)(v_0 - \mu)^\top \rangle}`,
          tex`\fantasy{\langle w\,(p - \lambda)(v - \mu)^\top \rangle}`,
        ]
      : [tex`\data{\langle w\,p_0\,v_0^\top \rangle}`, tex`\fantasy{\langle w\,p\,v^\top \rangle}`];
  }
  return centring
    ? [
        tex`\data{\langle (p_0 - \lambda)(v_0 - \mu)^\top \rangle}`,
        tex`\fantasy{\langle (p - \lambda)(v - \mu)^\top \rangle}`,
      ]
    : [tex`\data{\langle p_0\,v_0^\top \rangle}`, tex`\fantasy{\langle p\,v^\top \rangle}`];
}

/** The pieces of α's line and of β's, with only the terms that are switched on. */
function biasUpdates({ centring, method, momentum }: Settings): MathMl[][] {
  const isWeighted = hasWeights({ method });
  const ofVisible = [
    momentum ? tex`\alpha \leftarrow \alpha + m\,\Delta\alpha' + \eta` : tex`\alpha \leftarrow \alpha + \eta`,
    isWeighted
      ? tex`(\data{\langle w\,v_0 \rangle} - \fantasy{\langle w\,v \rangle}`
      : tex`(\data{\langle v_0 \rangle} - \fantasy{\langle v \rangle}`,
    centring ? tex`{} - G^\top \lambda)` : tex`)`,
  ];
  const ofHidden = [
    momentum ? tex`\beta \leftarrow \beta + m\,\Delta\beta' + \eta` : tex`\beta \leftarrow \beta + \eta`,
    isWeighted
      ? tex`(\data{\langle w\,p_0 \rangle} - \fantasy{\langle w\,p \rangle}`
      : tex`(\data{\langle p_0 \rangle} - \fantasy{\langle p \rangle}`,
    centring ? tex`{} - G \mu)` : tex`)`,
  ];
  return [ofVisible, ofHidden];
}
