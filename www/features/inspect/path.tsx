import type { JSX } from 'preact';
import type { FlipPath } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { isNarrow } from '../../ui/appearance.ts';
import { formatCount, formatSigned } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Chart, Swatch, type Line } from '../../ui/plot/index.ts';
import { shellText } from '../../ui/text/shell.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { useInspection } from './inspection.ts';
import { NoAnswer } from './no-answer.tsx';
import { ParticlePicker } from './particle-picker.tsx';
import { pathText as text } from './path-text.ts';
import { useNextUpdate } from './use-next-update.ts';

const VERSIONS = [
  { version: 'before', colour: 'muted', dashed: true },
  { version: 'positive', colour: 'data' },
  { version: 'negative', colour: 'fantasy' },
  { version: 'both', colour: 'ink' },
] satisfies (Pick<Line, 'colour' | 'dashed'> & { version: keyof FlipPath })[];

/** Free energy from a data particle to its fantasy particle, under four versions of the model. */
export function PathView({ run }: { run: Run }): JSX.Element {
  const chosen = useInspection().view.particle.value;
  const { value: path, error } = useNextUpdate(run, String(chosen), () => run.ask('tracePath', chosen));
  if (!path || error) return <NoAnswer error={error} />;

  const { summary } = run.data;
  const flips = path.before.freeEnergy.length - 1;
  const chart = (of: 'freeEnergy' | 'change', label: string): JSX.Element => (
    <Chart
      label={label}
      x={path.before.freeEnergy.map((_, flipped) => flipped)}
      lines={VERSIONS.map(({ version, ...style }) => ({
        ...style,
        label: text.versions[version],
        values: path[version][of],
        dots: flips < 12,
      }))}
      xLabel={text.flips}
      yLabel={shellText.nats}
    />
  );
  return (
    <div class="path-view">
      <Panel
        part="path-energy"
        title={text.energyTitle}
        caption={text.energyCaption(Boolean(summary.shape))}
        math={[
          tex`F(v) = -\alpha^\top v - \sum_i \log(1 + e^{W_i \cdot v + \beta_i})`,
          tex`\data{W + \eta\,\langle h\,v \rangle_\text{data}} \qquad \fantasy{W - \eta\,\langle h\,v \rangle_\text{fantasy}} \qquad W + \Delta W`,
        ]}
        explanation={[text.formula, text.constant]}
      >
        {chart('freeEnergy', text.energyTitle)}
        <div class="stills">
          {path.stills.map(({ flips: flipped, picture }) => {
            const phase = flipped === 0 ? 'data' : flipped === flips ? 'fantasy' : undefined;
            return (
              <figure key={flipped}>
                <Tiles label={text.still(flipped)} values={picture} of={summary} palette={phase ?? 'ink'} />
                <figcaption class={phase ? `${phase}-colour` : 'note'}>
                  {phase ? measuresText[phase] : flipped}
                </figcaption>
              </figure>
            );
          })}
        </div>
        {flips === 0 && <p class="note">{text.noFlips}</p>}
      </Panel>
      <Panel part="path-change" title={text.changeTitle(formatCount(path.update))} caption={text.changeCaption}>
        {chart('change', text.changeTitle(formatCount(path.update)))}
        <Changes path={path} />
      </Panel>
      <Panel part="path-particle" title={text.pickTitle(path.particle)} caption={text.pairs[path.settings.method]}>
        <ParticlePicker
          values={path.data}
          of={summary}
          phase="data"
          selected={path.particle}
          inRow={isNarrow.value ? 8 : 32}
        />
      </Panel>
    </div>
  );
}

/** The charts' legend, with each version's effect on this pair and on all the particles. */
function Changes({ path }: { path: FlipPath }): JSX.Element {
  const phases = (['data', 'fantasy'] as const).map((phase) => (
    <th scope="col" class={`${phase}-colour`}>
      {measuresText[phase]}
    </th>
  ));
  return (
    <table class="changes" data-part="path-table">
      <thead>
        <tr>
          <th scope="col" rowSpan={2} class="note">
            {text.tableUnit}
          </th>
          <th scope="colgroup" colSpan={2}>
            {text.thisPair}
          </th>
          <th scope="colgroup" colSpan={2}>
            {text.allParticles}
          </th>
        </tr>
        <tr>
          {phases}
          {phases}
        </tr>
      </thead>
      <tbody>
        {VERSIONS.map(({ version, ...style }) => {
          const { change, dataChange, fantasyChange } = path[version];
          return (
            <tr key={version} data-version={version}>
              <th scope="row">
                <Swatch {...style} />
                {text.versions[version]}
              </th>
              {[change[0], change.at(-1), dataChange, fantasyChange].map((value) => (
                <td>{formatSigned(value ?? 0)}</td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
