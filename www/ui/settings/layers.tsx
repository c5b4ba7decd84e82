import './layers.css';
import type { JSX } from 'preact';
import { layerOf, pixelsOf, type Layout } from '../../engine/layout.ts';
import { MAX_LAYERS } from '../../engine/plan.ts';
import type { Session } from '../../state/session.ts';
import { useReport } from '../context.ts';
import { formatCount } from '../format.ts';
import { closeSheetOf, Popover } from '../popover.tsx';
import { layersText as text } from '../text/layers.ts';
import { SettingField } from './setting-field.tsx';

/** What the model is made of, and the ways to give it labels and more layers. */
export function Layers({ session }: { session: Session }): JSX.Element {
  const [report, run, settings] = [useReport(), session.run.value, session.settings.value];
  const layer = run ? layerOf(run.data.summary) : 1;
  const editor = { settings, apply: session.apply };
  const press = (act: () => Promise<unknown>) => (event: MouseEvent) => {
    closeSheetOf(event.currentTarget);
    act().catch(report);
  };
  const button = (
    <>
      {text.button}
      {layer > 1 && ` ${layer}`}
    </>
  );
  return (
    <Popover part="layers" label={text.title} button={button}>
      <div class="layers stack">
        {run && <Diagram units={run.data.summary} hidden={run.settings.value.hidden} />}
        <div class="row">
          <button class="primary" disabled={!run || layer === MAX_LAYERS} onClick={press(() => session.addLayer())}>
            {text.add}
          </button>
          {layer > 1 && <button onClick={press(() => session.removeLayer())}>{text.remove}</button>}
        </div>
        <p class="note">{text.aboutAdding}</p>
        <div class="row">
          <SettingField name="labelUnits" {...editor} />
          {settings.labelUnits && <SettingField name="recognition" {...editor} />}
        </div>
        <p class="note">{settings.labelUnits ? text.aboutRecognition : text.aboutLabels}</p>
      </div>
    </Popover>
  );
}

function Diagram({ units, hidden }: { units: Layout; hidden: number }): JSX.Element {
  const [pixels = 0, ...frozen] = units.code?.sizes ?? [pixelsOf(units)];
  const rows = [
    text.pixels(formatCount(pixels)),
    ...frozen.map((size, index) => text.frozen(index + 1, formatCount(size))),
  ];
  return (
    <ol class="layer-diagram">
      {rows.map((words, index) => (
        <li>
          <span>{words}</span>
          {index === frozen.length && units.classes && (
            <span class="label-units">{text.labels(units.classes.length)}</span>
          )}
        </li>
      ))}
      <li>
        <b>{text.learning(rows.length, formatCount(hidden))}</b>
      </li>
    </ol>
  );
}
