import './run-controls.css';
import type { JSX } from 'preact';
import { controlsText } from '../text/controls.ts';
import { settingsText } from '../text/settings.ts';
import { shellText } from '../text/shell.ts';
import { applySettings, isPlaying, loading, paceChoice, PACES, reset, run } from '../../state/session.ts';
import { settings, togglePlay } from '../../state/session.ts';
import { DataPicker } from '../settings/data-picker.tsx';
import { Slider } from '../fields.tsx';
import { formatCount } from '../format.ts';
import { IconButton } from '../icon.tsx';
import { PlayButton } from '../play-button.tsx';
import { MoreSettings } from '../settings/more-settings.tsx';
import { Recipes } from '../settings/recipes.tsx';
import { SettingField } from '../settings/setting-field.tsx';
import { Timeline } from './timeline.tsx';

/** The bar above every screen that shows the session's run. */
export function RunControls(): JSX.Element {
  const editor = { settings: settings.value, apply: applySettings };
  const pace = paceChoice.value;
  return (
    <section class="run-controls" aria-label={controlsText.region}>
      <div class="transport">
        <PlayButton isPlaying={isPlaying.value} onClick={togglePlay} />
        <IconButton data-part="step" icon="step" label={controlsText.step} onClick={() => void run.value?.step()} />
        <IconButton data-part="reset" icon="reset" label={controlsText.reset} onClick={reset} />
        <Slider
          part="pace"
          label={controlsText.pace}
          min={0}
          max={PACES.length - 1}
          value={PACES.indexOf(pace)}
          valueText={pace === 'auto' || pace === 'max' ? controlsText[pace] : controlsText.perSecond(pace)}
          onChange={(index) => (paceChoice.value = PACES[index] ?? 'auto')}
        />
        <Counter />
      </div>
      <div class="main-settings">
        <DataPicker {...editor} />
        {(['method', 'k', 'hidden', 'rate', 'batch', 'seed'] as const).map((name) => (
          <SettingField name={name} {...editor} />
        ))}
        <div class="folded">
          <MoreSettings
            {...editor}
            hasLabels={run.value?.data.summary.hasLabels ?? false}
            note={settingsText.restarts}
          />
          <Recipes />
        </div>
      </div>
      {run.value && <Timeline run={run.value} />}
    </section>
  );
}

function Counter(): JSX.Element {
  const { updates = 0, examples = 0 } = run.value?.progress.value ?? {};
  const { fadeTo } = settings.value;
  const howFar =
    updates < fadeTo
      ? controlsText.done(Math.floor((100 * updates) / fadeTo))
      : controlsText.epoch((examples / (run.value?.data.summary.rows ?? 1)).toFixed(1));
  const isSeeking = run.value?.activity.value === 'seeking';
  return (
    <p class="field counter" data-part="updates" aria-busy={isSeeking || loading.value !== undefined}>
      <span class="field-label">
        {controlsText.updates}
        <span>{loading.value ? shellText.loading : isSeeking ? controlsText.replaying : howFar}</span>
      </span>
      <b data-testid="updates">{formatCount(updates)}</b>
    </p>
  );
}
