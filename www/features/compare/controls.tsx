import type { JSX } from 'preact';
import { checkValue, type Settings } from '#engine';
import { compareText } from './text.ts';
import { controlsText } from '../../ui/text/controls.ts';
import { shellText } from '../../ui/text/shell.ts';
import { report } from '../../state/notices.ts';
import { DataPicker } from '../../ui/settings/data-picker.tsx';
import { Choice, TextField } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon, IconButton } from '../../ui/icon.tsx';
import { PlayButton } from '../../ui/play-button.tsx';
import { MoreSettings } from '../../ui/settings/more-settings.tsx';
import { SettingField } from '../../ui/settings/setting-field.tsx';
import {
  change,
  isPlaying,
  level,
  lineup,
  loading,
  pause,
  play,
  reset,
  runs,
  start,
  until,
} from '../../state/compare/comparison.ts';
import { areSame, MATCHES, MOST_RUNS, readRuns, sharedBy, varying } from '../../state/compare/lineup.ts';

export function Controls(): JSX.Element {
  return (
    <section class="run-controls compare-controls" aria-label={controlsText.region}>
      <div class="transport">
        <PlayButton isPlaying={isPlaying.value} onClick={isPlaying.value ? pause : play} />
        <IconButton data-part="reset" icon="reset" label={controlsText.reset} onClick={reset} />
        <Counter />
        <Choice
          showLabel
          part="level"
          label={compareText.level}
          options={compareText.levels}
          value={level.value}
          onChange={(choice) => (level.value = choice)}
        />
        <TextField
          part="until"
          label={compareText.until}
          keyboard="numeric"
          value={until.value ? String(until.value) : ''}
          onChange={(text) => (until.value = Number(checkValue('until', text.trim() || '0', until.range)))}
        />
      </div>
      {lineup.value.length > 0 && <SharedSettings />}
      {lineup.value.length > 0 && <Matches />}
    </section>
  );
}

function Counter(): JSX.Element {
  const least = (key: 'updates' | 'seconds'): number =>
    runs.value.length === 0 ? 0 : Math.min(...runs.value.map((run) => run.progress.value[key]));
  const byTime = level.value === 'time';
  return (
    <p class="field counter" data-part="updates">
      <span class="field-label">
        {loading.value ? shellText.loading : byTime ? compareText.time : controlsText.updates}
      </span>
      <b data-testid={byTime ? 'seconds' : 'updates'}>
        {byTime ? least('seconds').toFixed(1) : formatCount(least('updates'))}
      </b>
    </p>
  );
}

/** A setting in which the runs differ is left out here, and changed on their cards. */
function SharedSettings(): JSX.Element {
  const editor = { settings: lineup.value[0] as Settings, apply: change };
  const differing = varying(lineup.value);
  const names = (['hidden', 'rate', 'batch', 'seed'] as const).filter((name) => !differing.includes(name));
  return (
    <div class="main-settings" role="group" aria-label={compareText.shared}>
      {!differing.includes('data') && <DataPicker {...editor} />}
      {names.map((name) => (
        <SettingField key={name} name={name} {...editor} />
      ))}
      <MoreSettings {...editor} hasLabels={runs.value.every((run) => run.data.summary.hasLabels)} />
    </div>
  );
}

function Matches(): JSX.Element {
  const present = lineup.value;
  return (
    <div class="row matches" role="group" aria-label={compareText.setUp} data-part="matches">
      <span class="field-label">{compareText.setUp}</span>
      {(Object.keys(MATCHES) as (keyof typeof MATCHES)[]).map((name) => {
        const match = readRuns(MATCHES[name], sharedBy(present));
        return (
          <button aria-pressed={areSame(match, present)} onClick={() => void start(match).catch(report)}>
            {compareText.matches[name]}
          </button>
        );
      })}
      <button
        class="add-run"
        disabled={present.length >= MOST_RUNS}
        onClick={() => void start([...present, ...present.slice(-1)]).catch(report)}
      >
        <Icon name="plus" /> {compareText.add}
      </button>
    </div>
  );
}
