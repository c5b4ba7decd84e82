import type { JSX } from 'preact';
import { checkValue } from '#engine';
import { firstSettingsOf, isOpened, isSameLineup, readRuns, sharedBy, varying } from '../../state/compare/lineup.ts';
import { MATCHES, MAX_RUNS } from '../../state/compare/lineup.ts';
import { useReport } from '../../ui/context.ts';
import { ControlBar, Counter, Transport } from '../../ui/control-bar.tsx';
import { Choice, TextField } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { DataPicker, useDropTarget } from '../../ui/settings/data-picker.tsx';
import { MoreSettings } from '../../ui/settings/more-settings.tsx';
import { SettingField } from '../../ui/settings/setting-field.tsx';
import { controlsText } from '../../ui/text/controls.ts';
import { shellText } from '../../ui/text/shell.ts';
import { OpenModels } from './open-models.tsx';
import { useRace } from './rivals.ts';
import { compareText } from './text.ts';

export function Controls(): JSX.Element {
  const race = useRace();
  const [{ level, until }, hasRuns] = [race.params, race.lineup.value.length > 0];
  useDropTarget(race.change);
  return (
    <ControlBar class="run-controls compare-controls" isStale={race.slot.loading.value !== undefined}>
      {(!hasRuns || !race.lineup.value.every(isOpened)) && (
        <Transport isPlaying={race.isPlaying.value} onPlay={race.togglePlay} onReset={race.reset}>
          <Least />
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
            range={until.range}
            value={until.value ? String(until.value) : ''}
            onChange={(text) => (until.value = Number(checkValue('until', text.trim() || '0', until.range)))}
          />
        </Transport>
      )}
      {hasRuns && <SharedSettings />}
      {hasRuns && <Matches />}
    </ControlBar>
  );
}

/** How far every run has got. */
function Least(): JSX.Element {
  const { slot, racers, params } = useRace();
  const key = params.level.value === 'time' ? 'seconds' : 'updates';
  const least = racers.value.length === 0 ? 0 : Math.min(...racers.value.map((run) => run.progress.value[key]));
  const [label, value] =
    key === 'seconds' ? [compareText.time, least.toFixed(1)] : [controlsText.updates, formatCount(least)];
  return <Counter label={slot.loading.value ? shellText.loading : label} value={value} testId={key} />;
}

/** A setting in which the runs differ is left out here, and changed on their cards. */
function SharedSettings(): JSX.Element {
  const { lineup, change, slot } = useRace();
  const editor = { settings: firstSettingsOf(lineup.value), apply: change };
  const differing = varying(lineup.value);
  const shared = lineup.value.every(isOpened)
    ? (['binarize', 'seed'] as const)
    : (['hidden', 'rate', 'batch', 'seed'] as const);
  const names = shared.filter((name) => !differing.includes(name));
  return (
    <div class="main-settings" role="group" aria-label={compareText.shared}>
      {!differing.includes('data') && <DataPicker {...editor} />}
      {names.map((name) => (
        <SettingField key={name} name={name} {...editor} />
      ))}
      {!lineup.value.every(isOpened) && (
        <MoreSettings {...editor} hasLabels={slot.runs.value.every((run) => run.data.summary.hasLabels)} />
      )}
    </div>
  );
}

function Matches(): JSX.Element {
  const [race, report] = [useRace(), useReport()];
  const present = race.lineup.value;
  return (
    <div class="row matches" role="group" aria-label={compareText.setUp} data-part="matches">
      <span class="field-label">{compareText.setUp}</span>
      {(Object.keys(MATCHES) as (keyof typeof MATCHES)[]).map((name) => {
        const match = [...readRuns(MATCHES[name], sharedBy(present)), ...present.filter(isOpened)];
        return (
          <button
            aria-pressed={isSameLineup(match, present)}
            disabled={match.length > MAX_RUNS}
            onClick={() => void race.setUp(match).catch(report)}
          >
            {compareText.matches[name]}
          </button>
        );
      })}
      <button
        class="add-run"
        disabled={present.length >= MAX_RUNS}
        onClick={() =>
          void race
            .setUp([
              ...present,
              present.findLast((entry) => !isOpened(entry)) ?? { settings: firstSettingsOf(present) },
            ])
            .catch(report)
        }
      >
        <Icon name="plus" /> {compareText.add}
      </button>
      <OpenModels />
    </div>
  );
}
