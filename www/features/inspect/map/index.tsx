import './map.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DataSummary, MapGround } from '#engine';
import type { Trails } from '../../../engine/services/inspecting.ts';
import { inspectText } from '../text.ts';
import { mapText as text } from './text.ts';
import type { Run } from '../../../state/run.ts';
import { isPlaying, togglePlay } from '../../../state/session.ts';
import { Choice } from '../../../ui/fields.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Icon } from '../../../ui/icon.tsx';
import { largest } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Tiles } from '../../../ui/tiles.tsx';
import { NoAnswer, useFollowing, useInspector } from '../following.tsx';
import { chains, particle } from '../params.ts';
import { ParticlePicker } from '../particle-picker.tsx';
import { Coverage, percent } from './coverage.tsx';
import { hasTrails } from './draw.ts';
import { LOOK_MILLISECONDS, MapCanvas } from './map-canvas.tsx';

export function MapView({ run }: { run: Run }): JSX.Element {
  const inspector = useInspector(run);
  const grounding = useMemo(() => inspector.then((service) => service.ground()), [inspector]);
  const isFrozen = chains.value === 'frozen';
  const shown = useMemo(() => ({ isFrozen: false }), [run]);
  const look = async (runMoved: boolean): Promise<{ ground: MapGround; trails: Trails | undefined }> => {
    const [service, ground] = await Promise.all([inspector, grounding]);
    const goesOn = isFrozen && shown.isFrozen && !runMoved;
    shown.isFrozen = isFrozen;
    if (!isFrozen) return { ground, trails: await service.look(await run.ask('glimpse', false)) };
    const from = goesOn ? undefined : await run.ask('glimpse', true);
    return { ground, trails: await service.wander(run.settings.value.seed, from) };
  };
  const following = { look, question: chains.value, restless: isFrozen, hold: LOOK_MILLISECONDS };
  const { value, error } = useFollowing(run, following);
  if (!value) return <NoAnswer error={error} />;

  const { ground, trails } = value;
  const { summary } = run.data;
  const count = (trails?.particles.length ?? 0) / summary.columns;
  const chooseChains = (choice: typeof chains.value): void => {
    chains.value = choice;
    if (choice === 'frozen') void run.pause();
  };
  return (
    <div class="map-view">
      <Panel
        part="map"
        title={text.title}
        caption={text.captions[trails?.source ?? run.settings.value.method]}
        tools={
          <Choice
            part="map-chains"
            label={text.chains}
            options={text.modes}
            value={chains.value}
            onChange={chooseChains}
          />
        }
        formula={<p>{text.formula(formatCount(ground.points.length / 2))}</p>}
      >
        <div class="map-area">
          <MapCanvas ground={ground} trails={trails} selected={particle.value % count} />
          <Direction ground={ground} axis={0} of={summary} />
          <Direction ground={ground} axis={1} of={summary} />
          {!trails && !isPlaying.value && (
            <button class="primary" onClick={togglePlay}>
              <Icon name="play" /> {text.invitation}
            </button>
          )}
        </div>
      </Panel>
      <Panel
        part="map-particles"
        tone="fantasy"
        title={text.particlesTitle}
        caption={trails ? describeSpan(trails) : inspectText.noFantasy}
      >
        {trails && <ParticlePicker values={trails.particles} of={summary} phase="fantasy" selected={particle.value} />}
        {trails && hasTrails(trails) && (
          <p data-part="stuck" data-testid="stuck">
            {trails.stuck ? text.stuck(trails.stuck.length, count) : text.stuckUnknown}
          </p>
        )}
      </Panel>
      <Coverage ground={ground} trails={trails} of={summary} />
    </div>
  );
}

function describeSpan({ source, looks, span: [from, to] }: Trails): string {
  const describe = source === 'frozen' ? text.overSteps : looks.length > 1 ? text.overUpdates : text.atUpdate;
  return describe(formatCount(to), formatCount(from), looks.length);
}

function Direction({ ground, axis, of }: { ground: MapGround; axis: 0 | 1; of: DataSummary }): JSX.Element {
  const [values, name] = [ground.directions[axis], text.direction(axis + 1, percent(ground.shares[axis]))];
  return (
    <figure class={axis === 0 ? 'direction across' : 'direction up'}>
      <Tiles label={name} values={values} of={of} palette="signed" scale={largest(values)} />
      <figcaption class="note">
        {axis === 0 ? '→' : '↑'} {name}
      </figcaption>
    </figure>
  );
}
