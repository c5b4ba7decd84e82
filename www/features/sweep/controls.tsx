import type { JSX } from 'preact';
import { settingSpecs, type Settings } from '#engine';
import { isFinished } from '../../engine/sweep.ts';
import type { Sweep } from '../../state/compare/sweep.ts';
import { useWorkspace } from '../../ui/context.ts';
import { ControlBar, Counter, Transport } from '../../ui/control-bar.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { DataPicker, useDropTarget } from '../../ui/settings/data-picker.tsx';
import { MoreSettings } from '../../ui/settings/more-settings.tsx';
import { SettingField } from '../../ui/settings/setting-field.tsx';
import { settingsText } from '../../ui/text/settings.ts';
import { NumberField } from '../../ui/number-field.tsx';
import { sweepText as text } from './text.ts';

const EXAMPLES = {
  xor: 'data=xor&batch=all&k=10&rate=1&initialSpread=1&fadeTo=20000&vary=hidden=1,2,4,8&seeds=5&until=20000',
  steps: 'data=bars-and-stripes-3&hidden=6&batch=all&rate=0.2&vary=k=1,3,10&until=10000',
};
/** Where to begin with a setting that has no list of its own. */
const USUAL_VALUES: Partial<Record<keyof Settings, string>> = {
  hidden: '4,8,16',
  k: '1,3,10',
  rate: '0.01,0.1,1',
  batch: '8,64,256',
  chains: '4,16,64',
  momentum: '0,0.5,0.9',
  weightDecay: '0,0.0001,0.01',
  method: 'cd,pcd,pt',
};

export function Controls({ sweep }: { sweep: Sweep }): JSX.Element {
  const { link } = useWorkspace();
  const [{ name, values }, trials] = [sweep.variation.value, sweep.trials.value.flat()];
  const editor = { settings: sweep.shared.value, apply: sweep.change };
  useDropTarget(sweep.change);
  const specs = settingSpecs().filter((spec) => spec.name !== 'seed');
  const vary = (other: keyof Settings): void => {
    const { range } = specs.find((spec) => spec.name === other) ?? {};
    const all =
      range?.kind === 'choice' ? range.options : range?.kind === 'switch' ? [false, true] : [editor.settings[other]];
    sweep.vary(`${other}=${USUAL_VALUES[other] ?? all.join()}`);
  };
  const done = trials.filter((trial) => isFinished(sweep.scoresOf(trial))).length;
  return (
    <ControlBar class="run-controls sweep-controls" isStale={false}>
      <Transport isPlaying={sweep.isPlaying.value} onPlay={sweep.togglePlay} onReset={sweep.reset}>
        <Counter label={text.runs} value={`${done} / ${trials.length}`} testId="runs-done" />
      </Transport>
      <div class="main-settings">
        <Select
          part="vary"
          label={text.vary}
          value={name}
          options={specs.map((spec) => [spec.name, settingsText.names[spec.name]] as const)}
          onChange={vary}
        />
        <TextField
          part="values"
          label={text.values}
          value={values.join(', ')}
          onChange={(typed) => sweep.vary(`${name}=${typed.replace(/[，、;]/g, ',')}`)}
        />
        <NumberField param={sweep.params.seeds} label={text.seeds} />
        <NumberField param={sweep.params.until} label={text.until} onChange={(updates) => sweep.setLength(updates)} />
        {editor.settings.fadeTo > 0 && name !== 'fadeTo' && <SettingField name="fadeTo" {...editor} />}
      </div>
      <div class="main-settings">
        {name !== 'data' && <DataPicker {...editor} />}
        {(['method', 'k', 'hidden', 'rate', 'batch', 'seed'] as const)
          .filter((other) => other !== name)
          .map((other) => (
            <SettingField key={other} name={other} {...editor} />
          ))}
        <MoreSettings {...editor} hasLabels={editor.settings.data.startsWith('mnist')} />
      </div>
      <div class="row" role="group" aria-label={text.setUp} data-part="examples">
        <span class="field-label">{text.setUp}</span>
        {Object.entries(EXAMPLES).map(([example, query]) => (
          <button onClick={() => link.open('sweep', Object.fromEntries(new URLSearchParams(query)))}>
            {text.examples[example as keyof typeof EXAMPLES]}
          </button>
        ))}
      </div>
    </ControlBar>
  );
}
