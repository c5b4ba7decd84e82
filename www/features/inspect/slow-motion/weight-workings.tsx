import type { JSX } from 'preact';
import type { TraceFrame } from '#engine';
import { formatCount, formatNumber } from '../../../ui/format.ts';
import { largest } from '../../../ui/palette.ts';
import { measuresText } from '../../../ui/text/measures.ts';
import { arithmeticText as text } from './arithmetic-text.ts';
import { stagesText } from './stages-text.ts';
import type { WeightStageName } from './stages.ts';
import { Ledger, Operands, type Entry, type Operand } from './workings.tsx';

export function WeightWorkings({ frame, name }: { frame: TraceFrame; name: WeightStageName }): JSX.Element {
  if (name === 'positive' || name === 'negative') return <Average frame={frame} name={name} />;
  const { weight, settings, focus } = frame;
  const { names } = stagesText;
  const at = (values: Float32Array): number | undefined => values[focus.pixel];
  const scale = largest(weight.data.products, weight.fantasy?.products ?? []);
  const terms = (['data', 'fantasy'] as const).flatMap((phase): Operand[] => {
    const values = weight[phase]?.products;
    return values ? [{ name: text.termsOf(measuresText[phase]), values, palette: phase, scale }] : [];
  });
  const gradient: Entry[] = [
    { id: 'positive', name: names.positive, value: at(frame.positive) },
    { id: 'negative', sign: '−', name: names.negative, value: at(frame.negative) },
    { id: 'gradient', sign: '=', name: `${names.gradient} G`, value: at(frame.gradient) },
  ];
  const step: (Entry | false)[] = [
    { id: 'gradient', name: `${names.gradient} G`, value: at(frame.gradient) },
    { id: 'scaled', sign: '×', name: text.timesRate(formatNumber(weight.rate, 3)), value: weight.fromGradient },
    settings.momentum > 0 && { id: 'momentum', sign: '+', name: text.momentum, value: weight.fromMomentum },
    settings.weightDecay > 0 && { id: 'decay', sign: '+', name: text.decay, value: weight.fromDecay },
    { id: 'step', sign: '=', name: `${names.step} ΔW`, value: at(frame.step) },
  ];
  const weights: Entry[] = [
    { id: 'before', name: `${stagesText.oldWeights} W`, value: at(frame.before) },
    { id: 'step', sign: '+', name: `${names.step} ΔW`, value: at(frame.step) },
    { id: 'weights', sign: '=', name: `${names.weights} W`, value: at(frame.after) },
  ];
  const entries = { gradient, step, weights }[name].map((entry) => entry && { ...entry, isResult: entry.id === name });
  return (
    <>
      <Operands operands={terms} />
      <Ledger entries={entries} />
      {name !== 'gradient' && (
        <p class="note">{text.biases(formatNumber(weight.visibleBiasStep), formatNumber(weight.hiddenBiasStep))}</p>
      )}
    </>
  );
}

/** A phase's statistic: one product for each particle, and their mean. */
function Average({ frame, name }: { frame: TraceFrame; name: 'positive' | 'negative' }): JSX.Element {
  const { weight, focus, settings } = frame;
  const palette = name === 'positive' ? 'data' : 'fantasy';
  const [terms, value] = [weight[palette], frame[name][focus.pixel]];
  if (!terms)
    return (
      <Ledger
        entries={[
          {
            id: name,
            name:
              settings.recognition > 0
                ? text.overLabels(settings.recognition)
                : frame.particleWeights
                  ? text.weightedSum
                  : text.enumerated,
            value,
            isResult: true,
          },
        ]}
      />
    );

  const [activity, pixel] = settings.centring ? ['P(h|v) − λ', 'v − μ'] : ['P(h|v)', 'v'];
  const row = focus.particle % terms.products.length;
  return (
    <>
      <Operands
        operands={[
          { name: activity, values: terms.activity, palette, scale: 1 },
          { after: '×', name: pixel, values: terms.pixel, palette, scale: 1 },
          ...(terms.weights ? [{ after: '×', name: 'w', values: terms.weights, palette } as const] : []),
          { after: '=', name: text.products, values: terms.products, palette },
        ]}
      />
      <Ledger
        entries={[
          { id: 'activity', name: text.ofParticle(activity, row), value: terms.activity[row] },
          { id: 'pixel', sign: '×', name: pixel, value: terms.pixel[row] },
          Boolean(terms.weights) && { id: 'row-weight', sign: '×', name: text.rowWeight, value: terms.weights?.[row] },
          { id: 'product', sign: '=', name: text.product, value: terms.products[row] },
          { id: name, name: text.meanOf(formatCount(terms.count)), value, isResult: true },
        ]}
      />
      <p class="note">
        {text.squares(terms.products.length, terms.count)}{' '}
        {settings.centring && text.offsets(formatNumber(weight.unitOffset), formatNumber(weight.pixelOffset))}
      </p>
    </>
  );
}
