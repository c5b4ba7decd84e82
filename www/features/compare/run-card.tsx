import type { JSX } from 'preact';
import type { Settings, SettingsInput } from '#engine';
import { isEnough, usualFor } from '../../state/compare/lineup.ts';
import { IconButton } from '../../ui/button.tsx';
import { usePresenting, useReport } from '../../ui/context.ts';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Popover } from '../../ui/popover.tsx';
import { Swatch } from '../../ui/plot/index.ts';
import { MissedModePicture } from '../../ui/run/missed-mode.tsx';
import { ifRecent } from '../../ui/run/recent.ts';
import { DREAM_STEPS, DREAMS } from '../../ui/run/use-dreamer.ts';
import { DataPicker } from '../../ui/settings/data-picker.tsx';
import { MoreSettings } from '../../ui/settings/more-settings.tsx';
import { SettingField } from '../../ui/settings/setting-field.tsx';
import { controlsText } from '../../ui/text/controls.ts';
import { originOfFantasy, particlesText } from '../../ui/text/particles.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { hasWeights } from '../../ui/weighted-particles.ts';
import type { Pictures } from './pictures.ts';
import { useRace, type Rival } from './rivals.ts';
import { compareText } from './text.ts';

interface RunCardProps extends Rival {
  index: number;
  pictures: Pictures | undefined;
}

const NOTHING = new Float32Array();

export function RunCard({ run, name, colour, models, index, pictures }: RunCardProps): JSX.Element {
  const [race, report] = [useRace(), useReport()];
  const { lineup } = race;
  const { updates, seconds } = run.progress.value;
  const settings = run.settings.value;
  const title = compareText.run(index + 1, name);
  const origin = originOfFantasy(settings);
  const tiles = { of: run.data.summary, most: usePresenting() ? DREAMS / 2 : DREAMS, palette: 'fantasy' } as const;
  const likelihood = run.measurements.presentLikelihood.value;
  const others = lineup.value.toSpliced(index, 1);
  // While new runs load, the cards and the lineup may not match.
  const remove = (): void =>
    void (race.slot.loading.value || race.setUp(isEnough(others) ? others : usualFor(lineup.value)).catch(report));
  return (
    <Panel
      part={`run-${index + 1}`}
      class={`run-card ${colour}`}
      title={title}
      heading={
        <h2>
          <Swatch colour={colour} />
          {name}
        </h2>
      }
      caption={
        models > 0
          ? compareText.opened(models, formatCount(settings.hidden))
          : compareText.progress(formatCount(updates), seconds.toFixed(1), hasWeights(settings))
      }
      tools={
        <>
          {models === 0 && (
            <Popover
              part="run-settings"
              label={compareText.settingsOf(index + 1)}
              button={
                <>
                  <Icon name="sliders" /> <span>{controlsText.settings}</span>
                </>
              }
            >
              <OwnSettings index={index} settings={lineup.value[index]?.settings ?? settings} run={run} />
            </Popover>
          )}
          {(models > 0 || isEnough(others)) && (
            <IconButton class="quiet" icon="close" label={compareText.remove(index + 1)} onClick={remove} />
          )}
        </>
      }
    >
      <div class="run-pictures">
        {models === 0 && (
          <figure data-part="particles" data-update={pictures?.update}>
            <figcaption>
              <b>{compareText.particles}</b>{' '}
              <span class="note">{pictures?.areOfNextUpdate ? particlesText.ofNextUpdate(origin) : origin}</span>
            </figcaption>
            <Tiles
              {...tiles}
              testId="particles"
              values={NOTHING}
              {...pictures?.particles}
              label={`${title}: ${compareText.particles}`}
            />
            {!pictures?.particles && <p class="note no-particles">{particlesText.noneYet}</p>}
          </figure>
        )}
        <figure data-part="dreams">
          <figcaption>
            <b>{compareText.dreams}</b> <span class="note">{compareText.dreamsOrigin(DREAM_STEPS)}</span>
          </figcaption>
          <Tiles
            {...tiles}
            testId="dreams"
            values={pictures?.dreams ?? NOTHING}
            label={`${title}: ${compareText.dreams}`}
          />
        </figure>
      </div>
      <MissedModePicture
        mode={(models > 0 ? likelihood : ifRecent(likelihood, updates))?.missedMode}
        of={run.data.summary}
      />
    </Panel>
  );
}

function OwnSettings({
  index,
  settings,
  run,
}: Pick<RunCardProps, 'index' | 'run'> & { settings: Settings }): JSX.Element {
  const { change } = useRace();
  const editor = { settings, apply: (changes: SettingsInput) => change(changes, index) };
  return (
    <div class="stack">
      <div class="own-settings">
        {(['method', 'k', 'hidden', 'rate', 'batch'] as const).map((name) => (
          <SettingField name={name} {...editor} />
        ))}
        <MoreSettings {...editor} hasLabels={run.data.summary.hasLabels} />
      </div>
      <DataPicker {...editor} />
      <p class="note">{compareText.restarts}</p>
    </div>
  );
}
