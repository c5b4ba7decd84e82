import type { ComponentChildren, JSX } from 'preact';
import type { Settings } from '#engine';
import type { Run } from '../../state/run/run.ts';
import { PACES, type Session } from '../../state/session.ts';
import { ControlBar, Counter, Transport } from '../control-bar.tsx';
import { Failure } from '../failure.tsx';
import { Slider } from '../fields.tsx';
import { formatCount } from '../format.ts';
import { DataPicker, useDropTarget } from '../settings/data-picker.tsx';
import { Layers } from '../settings/layers.tsx';
import { MoreSettings } from '../settings/more-settings.tsx';
import { Recipes } from '../settings/recipes.tsx';
import { SettingField } from '../settings/setting-field.tsx';
import { controlsText } from '../text/controls.ts';
import { layersText } from '../text/layers.ts';
import { settingsText } from '../text/settings.ts';
import { shellText } from '../text/shell.ts';
import { useRunTimeline } from '../use-timeline.ts';
import { Timeline } from './timeline.tsx';

type Props = { session: Session };

/** A screen that shows a session's run: the bar of controls, and then what `children` makes of the run. */
export function RunScreen({ session, children }: Props & { children: (run: Run) => ComponentChildren }): JSX.Element {
  const [run, error] = [session.run.value, session.slot.failure.value];
  useRunTimeline(session.slot.runs.value);
  if (error) return <Failure error={error} onRetry={() => void session.openLink()} />;
  return (
    <>
      <RunControls session={session} />
      {run ? children(run) : <p class="start-up">{describeLoading(session)}</p>}
    </>
  );
}

function RunControls({ session }: Props): JSX.Element {
  const editor = { settings: session.settings.value, apply: session.apply };
  const [run, { pace }] = [session.run.value, session.params];
  useDropTarget(session.apply);
  return (
    <ControlBar isStale={session.slot.loading.value !== undefined}>
      <Transport
        isPlaying={session.isPlaying.value}
        onPlay={session.togglePlay}
        onStep={session.step}
        onReset={session.reset}
      >
        <Slider
          part="pace"
          label={controlsText.pace}
          min={0}
          max={PACES.length - 1}
          value={PACES.indexOf(pace.value)}
          valueText={
            pace.value === 'auto' || pace.value === 'max'
              ? controlsText[pace.value]
              : controlsText.perSecond(pace.value)
          }
          onChange={(index) => (pace.value = PACES[index] ?? 'auto')}
        />
        <Updates session={session} />
      </Transport>
      <div class="main-settings">
        <MainSettings {...editor} />
        <div class="folded">
          <MoreSettings {...editor} hasLabels={run?.data.summary.hasLabels ?? false} note={settingsText.restarts} />
          <Layers session={session} />
          <Recipes follow={(preset) => session.followRecipe(preset)} />
        </div>
      </div>
      {run && <Timeline run={run} />}
    </ControlBar>
  );
}

export function MainSettings(editor: Pick<Session, 'apply'> & { settings: Settings }): JSX.Element {
  const names = ['method', 'k', 'hidden', 'rate', 'batch', 'seed'] as const;
  return (
    <>
      <DataPicker {...editor} />
      {names.map((name) => (
        <SettingField name={name} {...editor} />
      ))}
    </>
  );
}

function Updates({ session }: Props): JSX.Element {
  const run = session.run.value;
  const { updates = 0, examples = 0 } = run?.progress.value ?? {};
  const { fadeTo } = session.settings.value;
  const howFar =
    updates < fadeTo
      ? controlsText.done(Math.floor((100 * updates) / fadeTo))
      : controlsText.epoch((examples / (run?.data.summary.rows ?? 1)).toFixed(1));
  const busyWith = describeWork(session);
  const label = (
    <>
      {controlsText.updates}
      <span>{busyWith || howFar}</span>
    </>
  );
  return <Counter label={label} value={formatCount(updates)} testId="updates" isBusy={Boolean(busyWith)} />;
}

/** What the counter says while it is not counting. */
export function describeWork(session: Session): string | false {
  if (session.slot.loading.value) return describeLoading(session);
  return session.run.value?.activity.value === 'seeking' && controlsText.replaying;
}

export function describeLoading({ slot }: Session): string {
  const replay = slot.replayBelow.value;
  return replay ? layersText.replaying(replay.layer, Math.floor(100 * replay.share)) : shellText.loading;
}
