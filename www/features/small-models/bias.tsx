import type { JSX } from 'preact';
import type { BiasPicture, GradientError } from '#engine';
import { exact } from '../../ui/estimate.ts';
import { Panel } from '../../ui/panel.tsx';
import { arrowPath, Diagram, dotPath, Fill, Legend, linePath, Stroke, type Place } from '../../ui/plot/index.ts';
import { Readout } from '../../ui/readout.tsx';
import { AgainstK, chosenK, chosenRung, KSlider } from './charts.tsx';
import { LineControls } from './controls.tsx';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

export function BiasView(): JSX.Element {
  const { line, lineRecipe } = useSmallModels();
  const answer = useAnswer('bias', lineRecipe, line.updates.value, Math.min(chosenK(line.steps), 1000));
  return (
    <>
      <LineControls answer={answer} />
      {answer && <Panels picture={answer.picture} />}
    </>
  );
}

function Panels({ picture }: { picture: BiasPicture }): JSX.Element | null {
  const { steps } = useSmallModels().line;
  const text = smallModelsText.bias;
  const { errors, trueLength } = picture;
  const of = (key: Exclude<keyof GradientError, 'tip'>): number[] => errors.map((error) => error[key]);
  const ks = of('k');
  const chosen = errors[chosenRung(steps, ks)];
  if (!chosen) return null;
  const bias = { label: text.bias, colour: 'fourth', values: of('bias') } as const;
  const noise = { label: text.noise, colour: 'fantasy', values: of('noise') } as const;
  const truth = { label: text.truth, colour: 'ink', dashed: true, values: ks.map(() => trueLength) } as const;
  const angle = { label: text.angle, colour: 'third', values: of('angle') } as const;
  return (
    <div class="panel-row small-models-panels">
      <Panel
        part="gradients"
        class="tall"
        title={text.title}
        caption={text.caption}
        math={tex`G_k = \data{\langle \nabla \log \hat P \rangle_{P_0}} - \fantasy{\langle \nabla \log \hat P \rangle_{P_k}} \qquad G = G_\infty`}
        explanation={text.explanation}
      >
        <KSlider ks={ks} />
        <Legend
          keys={[
            { label: text.truth, colour: 'ink' },
            { label: text.expected(chosen.k), colour: 'fantasy' },
            { label: text.cloud, colour: 'fantasy', symbol: '●' },
            { ...bias, dashed: true },
          ]}
        />
        <Plane picture={picture} chosen={chosen} />
      </Panel>
      <div class="panel-column">
        <Panel part="bias-and-variance" title={text.errorTitle} caption={text.errorCaption}>
          <AgainstK label={text.errorTitle} ks={ks} lines={[bias, noise, truth]} remaining={bias.values} />
          <div class="small-models-readouts">
            <Readout {...bias} part="bias" testId="bias" unit={text.length} quantity={exact(chosen.bias)} />
            <Readout {...noise} part="noise" unit={text.length} quantity={exact(chosen.noise)} />
            <Readout part="variance" label={text.variance} unit={`${text.length}²`} quantity={exact(chosen.variance)} />
            <Readout {...truth} unit={text.length} quantity={exact(trueLength)} />
          </div>
        </Panel>
        <Panel part="angle" title={text.angleTitle} caption={text.angleCaption}>
          <AgainstK label={text.angleTitle} ks={ks} lines={[angle]} remaining={bias.values} />
          <Readout {...angle} testId="angle" unit={text.degrees} quantity={exact(chosen.angle)} />
        </Panel>
      </div>
    </div>
  );
}

/** The true gradient points to the right. Both axes have one scale, so the angle is the real one. */
function Plane({ picture, chosen }: { picture: BiasPicture; chosen: GradientError }): JSX.Element {
  const { errors, trueLength, cloud } = picture;
  const degrees = `${chosen.angle.toFixed(1)}°`;
  const tips = errors.map(({ tip }) => tip);
  // The frame allows for the cloud around every tip, so that it holds still as k changes. Late in training the noise
  // dwarfs both arrows, and then the arrows get the room.
  const room = Math.min(1.1 * (errors[0]?.noise ?? 0), 0.6 * trueLength) || 1e-12;
  const extent = (axis: 0 | 1): Place => {
    const values = tips.map((tip) => tip[axis]);
    return [Math.min(0, Math.min(...values) - room), Math.max(axis ? 0 : trueLength, Math.max(...values) + room)];
  };
  const [[x0, x1], [y0, y1]] = [extent(0), extent(1)];
  return (
    <Diagram eases label={smallModelsText.bias.describe(chosen.k, degrees)}>
      {({ width, height, unit }) => {
        const zoom = Math.min((width - 2 * unit) / (x1 - x0), (height - 2 * unit) / (y1 - y0));
        const at = ([x, y]: Place): Place => [
          width / 2 + zoom * (x - (x0 + x1) / 2),
          height / 2 - zoom * (y - (y0 + y1) / 2),
        ];
        const [origin, truth, tip] = [at([0, 0]), at([trueLength, 0]), at(chosen.tip)];
        const inView = cloud.map(at).filter(([x, y]) => x > 0 && x < width && y > 0 && y < height);
        return (
          <>
            <path class="grid" d={`M0 ${origin[1]}H${width}M${origin[0]} 0V${height}`} />
            <Fill colour="fantasy" opacity={0.32} d={inView.map((point) => dotPath(point, 0.3 * unit)).join('')} />
            <Fill colour="ink" d={arrowPath(origin, truth, 0.8 * unit)} />
            <Fill colour="fantasy" d={arrowPath(origin, tip, 0.45 * unit)} />
            <Stroke colour="fourth" dashed d={linePath([tip, truth])} />
            <text class="big" x={origin[0] + 0.5 * unit} y={origin[1] + 1.5 * unit}>
              {degrees}
            </text>
          </>
        );
      }}
    </Diagram>
  );
}
