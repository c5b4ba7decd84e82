import './unit-panel.css';
import type { JSX } from 'preact';
import type { DataSummary } from '#engine';
import { formatCount, formatNumber } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { largest, type Palette } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { ColourScale, Tiles } from '../../ui/tiles.tsx';
import { isPlainStep, negativeFormula, positiveFormula, stepFormula } from '../../ui/update-rule.ts';
import { hasWeights } from '../../ui/weighted-particles.ts';
import type { SnapshotProps } from './phase-panel.tsx';
import { weightsText } from './weights-text.ts';

/** positive − negative = gradient → ΔW → W, for one hidden unit. */
export function UnitPanel({ run, snapshot, unit }: SnapshotProps & { unit: number }): JSX.Element {
  const { last, weights, updates = 0, isNext } = snapshot.value ?? {};
  const { index = unit, positive, negative, gradient, step } = last?.unit ?? {};
  const settings = last?.settings ?? run.settings.value;
  const of = run.data.summary;
  const filter = weights?.subarray(index * of.columns, (index + 1) * of.columns);
  // One scale for all three, so that the gradient is seen to fade as the phases come to agree.
  const phases = { of, scale: largest(positive ?? [], negative ?? []) };
  // A row and its neighbours differ in one pixel, so their gradient would be too faint to see on that scale.
  const gradientScale = hasWeights(settings) ? largest(gradient ?? []) : phases.scale;
  const when = last && weightsText[isNext ? 'nextUpdate' : 'atUpdate'](formatCount(updates));
  const rate = last && `η = ${formatNumber(last.rate, 2)}`;

  return (
    <Panel
      part="update"
      class="unit-panel"
      title={weightsText.unit(index)}
      caption={`${weightsText.unitCaption} ${when ?? ''}`}
      math={[
        hasWeights(settings)
          ? tex`G = \data{\langle w\,h\,v \rangle_\text{data}} - \fantasy{\langle w\,h\,v \rangle_\text{fantasy}}, \quad h = P(h_i{=}1 \mid v)`
          : tex`G = \data{\langle h\,v \rangle_\text{data}} - \fantasy{\langle h\,v \rangle_\text{fantasy}}, \quad h = P(h_i{=}1 \mid v)`,
        tex`\Delta W = m\,\Delta W' + \eta\,(G - d\,W)`,
        settings.centring && tex`\tilde h = h - \lambda, \quad \tilde v = v - \mu`,
      ]}
      explanation={[weightsText.unitFormula, weightsText.stepSymbols, settings.centring && weightsText.centredFormula]}
    >
      <div class="equation">
        <Term
          {...phases}
          name={weightsText.positive}
          math={positiveFormula(settings)}
          values={positive}
          palette="data"
        />
        <span class="sign">−</span>
        <Term
          {...phases}
          name={weightsText.negative}
          math={negativeFormula(settings)}
          values={negative}
          palette="fantasy"
        />
        <span class="sign">=</span>
        <Term
          of={of}
          scale={gradientScale}
          name={weightsText.gradient}
          math={tex`G`}
          values={gradient}
          palette="signed"
        />
        <span class="sign step-sign">
          {isPlainStep(settings) ? <Formula math={tex`\Delta W = \eta\,G`} /> : <span>&nbsp;</span>}→
          <span class="note">{rate ?? '\u00a0'}</span>
        </span>
        {!isPlainStep(settings) && (
          <>
            <Term of={of} name={`${weightsText.step} ΔW`} math={stepFormula(settings)} values={step} />
            <span class="sign">→</span>
          </>
        )}
        <Term of={of} name={weightsText.filter} math={tex`W + \Delta W`} values={filter} />
      </div>
    </Panel>
  );
}

interface TermProps {
  name: string;
  math: MathMl;
  values: Float32Array | undefined;
  of: DataSummary;
  palette?: Palette;
  scale?: number;
}

function Term({ name, math, values, of, palette = 'weights', scale = largest(values ?? []) }: TermProps): JSX.Element {
  return (
    <figure class="term">
      <Tiles label={name} values={values ?? new Float32Array(of.columns)} of={of} palette={palette} scale={scale} />
      <figcaption>
        <b class={`${palette}-colour`}>{name}</b>
        <Formula math={math} />
        {values && <ColourScale palette={palette} scale={scale} />}
      </figcaption>
    </figure>
  );
}
