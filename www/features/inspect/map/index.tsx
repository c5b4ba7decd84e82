import './map.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { DataSummary, MapGround, Progress } from '#engine';
import { openInspector } from '../../../engine/health.ts';
import { ignore } from '../../../engine/lifetime.ts';
import type { Trails } from '../../../engine/services/inspecting.ts';
import type { Run } from '../../../state/run/run.ts';
import { Session } from '../../../state/session.ts';
import { useWorkspace } from '../../../ui/context.ts';
import { Choice } from '../../../ui/fields.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Icon } from '../../../ui/icon.tsx';
import { largest } from '../../../ui/palette.ts';
import { Panel } from '../../../ui/panel.tsx';
import { useRunView } from '../../../ui/run/use-run-view.ts';
import { controlsText } from '../../../ui/text/controls.ts';
import { Tiles } from '../../../ui/tiles.tsx';
import { calmed, useWorker } from '../../../ui/use-query.ts';
import { useInspection } from '../inspection.ts';
import { ParticlePicker } from '../particle-picker.tsx';
import { NoAnswer } from '../no-answer.tsx';
import { inspectText } from '../text.ts';
import { Coverage, percent } from './coverage.tsx';
import { hasTrails } from './draw.ts';
import { LOOK_MILLISECONDS, MapCanvas } from './map-canvas.tsx';
import { mapText as text } from './text.ts';

export function MapView({ run }: { run: Run }): JSX.Element {
  const inspector = useWorker((lifetime) => openInspector(run.data, lifetime), run);
  const [session, { chains, particle }] = [useWorkspace().get(Session), useInspection().view];
  const isFrozen = chains.value === 'frozen';
  const known = useMemo((): { ground?: MapGround; frozenAt?: Progress } => ({}), [run]);
  const [moves, setMoves] = useState(0);
  const look = async (): Promise<{ ground: MapGround; trails: Trails | undefined }> => {
    const ground = (known.ground ??= await inspector.ground());
    const goesOn = known.frozenAt === run.progress.value;
    known.frozenAt = isFrozen ? run.progress.value : undefined;
    if (!isFrozen) return { ground, trails: await inspector.look(await run.state({ withWeights: false })) };
    const from = goesOn ? undefined : await run.state({ withWeights: true });
    return { ground, trails: await inspector.wander(run.settings.value.seed, from) };
  };
  const options = { hold: LOOK_MILLISECONDS, inputs: [isFrozen, moves], skipsReplay: true, onError: ignore };
  const { value, error } = useRunView(run, look, options);
  // Under a frozen model the particles move on by themselves.
  useEffect(() => {
    const timer = isFrozen ? setTimeout(() => setMoves(moves + 1), calmed(LOOK_MILLISECONDS)) : undefined;
    return () => clearTimeout(timer);
  }, [value, isFrozen]);
  if (!value || error) return <NoAnswer error={error} />;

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
        explanation={text.formula(formatCount(ground.points.length / 2))}
      >
        <div class="map-area">
          <MapCanvas ground={ground} trails={trails} selected={particle.value % count} />
          <Direction ground={ground} axis={0} of={summary} />
          <Direction ground={ground} axis={1} of={summary} />
        </div>
      </Panel>
      <Panel
        part="map-particles"
        tone="fantasy"
        title={text.particlesTitle}
        caption={trails ? describeSpan(trails) : inspectText.noFantasy}
      >
        {!trails && !session.isPlaying.value && (
          <button class="primary" onClick={session.togglePlay}>
            <Icon name="play" /> {run.furthest.value > 0 ? text.goOn : controlsText.start}
          </button>
        )}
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
      <Tiles label={name} values={values} of={of} palette="weights" scale={largest(values)} />
      <figcaption class="note">
        {axis === 0 ? '→' : '↑'} {name}
      </figcaption>
    </figure>
  );
}
