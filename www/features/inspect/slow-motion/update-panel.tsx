import type { JSX } from 'preact';
import { formatNumber } from '../../../ui/format.ts';
import { largest, type Palette } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { ColourScale } from '../../../ui/tiles.tsx';
import { isPlainStep } from '../../../ui/update-rule.ts';
import type { Scene } from './scene.ts';
import { StagePicture } from './stage-picture.tsx';
import { stagesText } from './stages-text.ts';
import { symbolOf, type WeightStageName } from './stages.ts';

/** positive − negative = G → ΔW → W, for the weights of one hidden unit. */
export function UpdatePanel({ scene }: { scene: Scene }): JSX.Element {
  const { frame, route } = scene;
  const isStillOld = scene.stage.name !== 'weights';
  const phaseScale = largest(frame.positive, frame.negative);
  const picture = (name: WeightStageName, values: Float32Array, palette: Palette, scale: number): JSX.Element => {
    const stage = { name, gibbs: route.k };
    const isKnown = name === 'weights' && isStillOld;
    return (
      <StagePicture {...{ scene, stage, values, palette, scale, isKnown }} layer="pixel">
        <b class={`${palette}-colour`}>
          {isKnown ? stagesText.oldWeights : stagesText.names[name]} {symbolOf(stage, route)}
        </b>
        <ColourScale palette={palette} scale={scale} />
      </StagePicture>
    );
  };
  return (
    <Panel part="unit-update" title={stagesText.updateTitle(frame.focus.unit)} caption={stagesText.updateCaption}>
      <div class="stage-row">
        {picture('positive', frame.positive, 'data', phaseScale)}
        <span class="stage-sign">−</span>
        {picture('negative', frame.negative, 'fantasy', phaseScale)}
        <span class="stage-sign">=</span>
        {picture('gradient', frame.gradient, 'signed', largest(frame.gradient))}
        {isPlainStep(frame.settings) ? (
          <PlainStep scene={scene} />
        ) : (
          <>
            <span class="stage-sign">→</span>
            {picture('step', frame.step, 'weights', largest(frame.step))}
            <span class="stage-sign">→</span>
          </>
        )}
        {picture('weights', isStillOld ? frame.before : frame.after, 'weights', largest(frame.before, frame.after))}
      </div>
    </Panel>
  );
}

/** A picture of this step would only repeat the gradient's, so it is an arrow with the rate on it. */
function PlainStep({ scene: { frame, stage } }: { scene: Scene }): JSX.Element {
  return (
    <p class="plain-step" data-part="stage-step" data-when={stage.name === 'step' ? 'now' : undefined}>
      <b>{stagesText.names.step}</b>→<span class="note">{formatNumber(frame.weight.rate, 2)} × G</span>
    </p>
  );
}
