import type { ComponentChildren, JSX } from 'preact';
import { Formula } from '../../../ui/formula.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { negativeFormula, positiveFormula, stepFormula } from '../../../ui/update-rule.ts';
import { codeText as text } from './code-text.ts';
import type { Scene } from './scene.ts';
import { IN_GIBBS_STEP, isAmong, type StageName } from './stages.ts';

/** The update as pseudocode, with the line of the present stage lit. */
export function CodePanel({ scene: { frame, route, stage } }: { scene: Scene }): JSX.Element {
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
  const pass = isAmong(IN_GIBBS_STEP, stage.name) && <span class="note">{text.pass(stage.gibbs)}</span>;
  const weights = frame.particleWeights;
  const drawn = weights ? text.weighted[weights.logZGuess === undefined ? 'flips' : 'noise'] : text.drawn;
  const chain = (
    <>
      {route.chain === 'from-data'
        ? line('start', [tex`\fantasy{v} \leftarrow \data{v_0}`])
        : line('start', [tex`\fantasy{v} \leftarrow`], text.kept)}
      {line(undefined, [], [text.repeat(route.k), pass])}
      {line('hidden-probabilities', [tex`p \leftarrow \sigma(W \fantasy{v} + \beta)`], '', true)}
      {line('hidden', [tex`h \sim \text{Bernoulli}(p)`], '', true)}
      {line('visible-probabilities', [tex`q \leftarrow \sigma(W^\top h + \alpha)`], '', true)}
      {line('visible', [tex`\fantasy{v} \sim \text{Bernoulli}(q)`], '', true)}
    </>
  );
  return (
    <Panel part="code" title={text.title} caption={text.caption}>
      <ol class="pseudocode">
        {line('data', [tex`\data{v_0} \leftarrow`], text.batch)}
        {line('data-hidden', [tex`\data{h_0} \leftarrow \sigma(W \data{v_0} + \beta)`])}
        {route.chain === 'unseen' ? line('visible', [tex`\fantasy{v} \leftarrow`], drawn) : chain}
        {line('fantasy-hidden', [tex`\fantasy{h} \leftarrow \sigma(W \fantasy{v} + \beta)`])}
        {line('positive', [tex`G^+ \leftarrow`, positiveFormula(frame.settings)])}
        {line('negative', [tex`G^- \leftarrow`, negativeFormula(frame.settings)])}
        {line('gradient', [tex`G \leftarrow G^+ - G^-`])}
        {line('step', [tex`\Delta W \leftarrow`, stepFormula(frame.settings)])}
        {line('weights', [tex`W \leftarrow W + \Delta W`])}
      </ol>
    </Panel>
  );
}
