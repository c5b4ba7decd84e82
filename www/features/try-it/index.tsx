import './try-it.css';
import type { JSX } from 'preact';
import { ControlBar } from '../../ui/control-bar.tsx';
import { bound, Choice } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { describeError } from '../../ui/text/errors.ts';
import { shellText } from '../../ui/text/shell.ts';
import { DrawView } from './draw.tsx';
import { DreamView } from './dream.tsx';
import { useModel, type Model } from './model.ts';
import { NetView } from './net.tsx';
import { usePlayground } from './playground.ts';
import { RepairView } from './repair.tsx';
import { tryItText } from './text.ts';
import { UnitsView } from './units.tsx';

const VIEWS = { draw: DrawView, repair: RepairView, dream: DreamView, units: UnitsView, net: NetView };

export default function TryItScreen(): JSX.Element {
  const playground = usePlayground();
  const { params, openings } = playground;
  const { model, isStale, failure, reload } = useModel((next) => playground.takeUp(next));
  const View = VIEWS[params.view.value];
  return (
    <>
      <ControlBar class="try-it-bar" label={tryItText.bar} isStale={isStale}>
        <Choice {...bound(params.view)} look="tabs" label={tryItText.view} options={tryItText.views} />
        <div class="row" data-part="model">
          {model &&
            !failure &&
            (isStale ? <p class="note">{shellText.loading}</p> : <About model={model} reload={reload} />)}
          <Choice
            label={tryItText.model}
            options={tryItText.models}
            value={params.model.value}
            onChange={(choice) => (params.model.value = choice)}
          />
        </div>
      </ControlBar>
      {failure ? (
        <div class="start-up" role="alert">
          <p>{describeError(failure)}</p>
          <button onClick={reload}>{shellText.tryAgain}</button>
        </div>
      ) : model ? (
        <div class="panel-row try-it-view">
          {/* A model of the same size takes over without disturbing a stroke or a tool. */}
          <View key={[model.dataName, model.units.columns, model.hidden, openings].join()} model={model} />
        </div>
      ) : (
        <p class="start-up">{shellText.loading}</p>
      )}
    </>
  );
}

function About({
  model: { summary, units, hidden, copied },
  reload,
}: {
  model: Model;
  reload: () => void;
}): JSX.Element {
  const isStale = copied && copied.run.progress.value.updates !== copied.update;
  return (
    <>
      <p class="note" data-testid="about-model">
        {[...(units.code?.sizes ?? [summary.columns]), hidden].join(' × ')}, {historyOf(copied)}
      </p>
      {isStale && <button onClick={reload}>{tryItText.copyAgain}</button>}
    </>
  );
}

function historyOf(copied: Model['copied']): string {
  if (!copied) return tryItText.pretrained;
  if (copied.update > 0) return tryItText.copiedAt(formatCount(copied.update));
  // A model file does not say how much its model has learnt, and its run counts from 0.
  if (copied.run.beganFromModel) return tryItText.fromFile;
  return copied.run.data.below ? tryItText.topUntrained : tryItText.untrained;
}
