import type { JSX } from 'preact';
import type { UnitFiring } from '#engine';
import { formatCount, formatNumber } from '../../../ui/format.ts';
import { largest } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Curve, Dots, Plot, scaleOf, type Tick } from '../../../ui/plot/index.ts';
import { inspectText } from '../text.ts';
import { arithmeticText as text } from './arithmetic-text.ts';
import type { Scene } from './scene.ts';
import { isAmong, OF_WEIGHTS, symbolOf, type Stage } from './stages.ts';
import { WeightWorkings } from './weight-workings.tsx';
import { Ledger, Operands } from './workings.tsx';

/** The sums behind the chosen pixel, unit or weight, in the picture of `subject`. */
export function ArithmeticPanel({ scene, subject }: { scene: Scene; subject: Stage }): JSX.Element {
  const { frame, route, layers } = scene;
  const { name } = subject;
  const { gibbs, focus } = frame;
  const pixel = inspectText.visibleUnit(focus.pixel, Boolean(layers.pixel.shape));
  const unit = inspectText.hiddenUnit(focus.unit);
  const panel = (title: string, caption: string, body: JSX.Element): JSX.Element => (
    <Panel part="arithmetic" title={title} caption={caption}>
      {body}
    </Panel>
  );
  if (isAmong(OF_WEIGHTS, name)) {
    const caption = name === 'positive' || name === 'negative' ? text.averageCaption : text.stepCaption;
    return panel(text.weightTitle(focus.unit, pixel), caption, <WeightWorkings frame={frame} name={name} />);
  }

  const title = (what: string): string => text.title(what, symbolOf(subject, route));
  const isData = name.startsWith('data');
  const isLast = name === 'fantasy-hidden' || !gibbs;
  const up = isData ? frame.dataHidden : isLast ? frame.fantasyHidden : gibbs.up;
  const palette = isData || (route.chain === 'from-data' && !isLast && focus.gibbs === 1) ? 'data' : 'fantasy';
  const pictures = (firing: UnitFiring, layer: 'pixel' | 'unit'): JSX.Element => {
    const weighted = { palette: 'weights', scale: largest(firing.weights) } as const;
    const operands = [
      { name: text.given[layer], values: firing.given, palette: layer === 'unit' ? 'fantasy' : palette } as const,
      { after: '×', name: text.weights[layer], values: firing.weights, ...weighted },
      { after: '=', name: text.products, values: firing.products, ...weighted },
    ];
    return <Operands of={layers[layer]} operands={operands} />;
  };

  if (name === 'data' || name === 'start' || (name === 'visible' && !gibbs)) {
    const entries = [
      { id: 'state', name: text.state, value: String(up.given[focus.pixel]) },
      { id: 'weight', sign: '×', name: text.weightTo(focus.unit), value: up.weights[focus.pixel] },
      { id: 'product', sign: '=', name: text.sent, value: up.products[focus.pixel], isResult: true },
      { id: 'sum', name: text.sumOver(formatCount(up.givenOn)), value: up.sum },
    ];
    const body = (
      <>
        {pictures(up, 'pixel')}
        <Ledger entries={entries} />
      </>
    );
    return panel(title(pixel), text.givenCaption, body);
  }

  const isDown = gibbs && name.startsWith('visible');
  const firing = isDown ? gibbs.down : up;
  const drawn = { hidden: gibbs?.down.given[focus.unit], visible: gibbs?.visible[focus.pixel] }[name as string];
  const body = (
    <>
      {pictures(firing, isDown ? 'unit' : 'pixel')}
      <Firing firing={firing} bias={isDown ? 'α' : 'β'} drawn={drawn} />
    </>
  );
  return panel(title(isDown ? pixel : unit), drawn === undefined ? text.firingCaption : text.drawCaption, body);
}

/** `drawn` is the unit's sampled state, in the stages that draw one. */
function Firing({ firing, bias, drawn }: { firing: UnitFiring; bias: string; drawn?: number }): JSX.Element {
  const isDrawn = drawn !== undefined;
  return (
    <>
      <Ledger
        entries={[
          { id: 'sum', name: text.sumOver(formatCount(firing.givenOn)), value: firing.sum },
          { id: 'bias', sign: '+', name: `${text.bias} ${bias}`, value: firing.bias },
          { id: 'input', sign: '=', name: text.input, value: firing.input },
          { id: 'probability', sign: 'σ', name: text.probability, value: firing.probability, isResult: !isDrawn },
          isDrawn && { id: 'uniform', name: text.uniform, value: firing.uniform },
          isDrawn && { id: 'state', sign: '→', name: drawn ? text.on : text.off, value: String(drawn), isResult: true },
        ]}
      />
      <Sigmoid firing={firing} uniform={isDrawn ? firing.uniform : undefined} />
    </>
  );
}

function Sigmoid({ firing, uniform }: { firing: UnitFiring; uniform: number | undefined }): JSX.Element {
  const { curve, reach, input, probability } = firing;
  const inputAt = scaleOf([0, curve.length - 1], [-reach, reach]);
  const tick = (value: number): Tick => [value, value ? formatNumber(value, 1) : text.input];
  return (
    <Plot
      label={text.curve(formatNumber(input), formatNumber(probability))}
      x={{ range: [-reach, reach], ticks: [-reach, 0, reach].map(tick) }}
      y={{ range: [0, 1], ticks: [0, 1].map((value) => [value, String(value)]) }}
      margins={({ unit }) => ({ right: 1.2 * unit })}
    >
      {({ y, right, unit }) => (
        <>
          <Curve x={Array.from(curve, (_, place) => inputAt(place))} values={[...curve]} colour="ink" width={0.14} />
          <Curve x={[-reach, reach]} values={[uniform, uniform]} colour="muted" width={0.1} dashed />
          <text class="tick" x={right + 0.3 * unit} y={y(uniform ?? 0)}>
            {uniform !== undefined && 'u'}
          </text>
          <Curve x={[input, input]} values={[0, probability]} colour="accent" width={0.1} />
          <Dots x={[input]} values={[probability]} colour="accent" radius={0.32} />
        </>
      )}
    </Plot>
  );
}
