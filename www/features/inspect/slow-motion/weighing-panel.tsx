import type { JSX } from 'preact';
import type { ParticleWeights } from '#engine';
import type { Run } from '../../../state/run/run.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { LogZGuess } from '../../../ui/run/log-z-guess.tsx';
import { particlesText } from '../../../ui/text/particles.ts';
import { weightFormulas } from '../../../ui/update-rule.ts';
import { inspectText } from '../text.ts';
import type { Scene } from './scene.ts';
import { stagesText } from './stages-text.ts';
import { Ledger } from './workings.tsx';

/** Where the chosen particle's weight comes from, with a method that never needs Z. */
export function WeighingPanel(props: { run: Run; scene: Scene; weights: ParticleWeights }): JSX.Element {
  const [{ frame, layers }, { glow, logZGuess }, text] = [props.scene, props.weights, stagesText.weighing];
  const [{ particle, pixel }, { columns, shape }] = [frame.focus, layers.pixel];
  const own = glow.subarray(particle * columns, (particle + 1) * columns);
  const ofRow = { id: 'row-weight', name: text.ofRow, value: frame.weight.data.weights?.[particle] };
  const entries =
    logZGuess === undefined
      ? [
          { id: 'flip-weight', name: text.ofFlip(inspectText.visibleUnit(pixel, Boolean(shape))), value: own[pixel] },
          { ...ofRow, name: text.ofAllFlips(columns), isResult: true },
        ]
      : [ofRow, { id: 'noise-weight', name: text.ofNoise, value: props.weights.ofRows[particle] }];
  return (
    <Panel part="weighing" title={text.title} caption={particlesText.keys[logZGuess === undefined ? 'flips' : 'noise']}>
      {weightFormulas(frame.settings).map((math) => (
        <p>
          <Formula math={math} />
        </p>
      ))}
      <Ledger entries={entries} />
      {logZGuess !== undefined && <LogZGuess run={props.run} guess={logZGuess} />}
    </Panel>
  );
}
