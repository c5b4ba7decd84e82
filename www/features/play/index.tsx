import '../../ui/run/run-controls.css';
import './play.css';
import type { JSX } from 'preact';
import { describeError } from '../../ui/text/errors.ts';
import { playText } from './text.ts';
import { shellText } from '../../ui/text/shell.ts';
import { Choice } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { DrawView } from './draw.tsx';
import { DreamView } from './dream.tsx';
import { openings, params } from './params.ts';
import { RepairView } from './repair.tsx';
import { useStage, type Stage } from './stage.ts';
import { UnitsView } from './units.tsx';

const VIEWS = { draw: DrawView, repair: RepairView, dream: DreamView, units: UnitsView };

export default function PlayScreen(): JSX.Element {
  const { stage, failure, reload } = useStage();
  const View = VIEWS[params.view.value];
  return (
    <>
      <section class="play-bar" aria-label={playText.bar}>
        <Choice
          look="tabs"
          part="view"
          label={playText.view}
          options={playText.views}
          value={params.view.value}
          onChange={(view) => (params.view.value = view)}
        />
        <div class="row" data-part="model">
          {stage && !failure && <About stage={stage} reload={reload} />}
          <Choice
            label={playText.model}
            options={playText.models}
            value={params.model.value}
            onChange={(model) => (params.model.value = model)}
          />
        </div>
      </section>
      {failure ? (
        <div class="start-up" role="alert">
          <p>{describeError(failure)}</p>
          <button onClick={reload}>{shellText.tryAgain}</button>
        </div>
      ) : stage ? (
        <div class="play-view">
          {/* A model of the same size takes over without disturbing a stroke or a tool. */}
          <View key={[stage.dataName, stage.summary.columns, stage.hidden, openings.value].join()} stage={stage} />
        </div>
      ) : (
        <p class="start-up">{shellText.loading}</p>
      )}
    </>
  );
}

function About({ stage: { summary, hidden, copied }, reload }: { stage: Stage; reload: () => void }): JSX.Element {
  const isStale = copied && copied.run.progress.value.updates !== copied.update;
  const history = !copied
    ? playText.pretrained
    : copied.update === 0
      ? playText.untrained
      : playText.copiedAt(formatCount(copied.update));
  return (
    <>
      <p class="note" data-testid="about-model">
        {summary.columns} × {hidden}, {history}
      </p>
      {isStale && <button onClick={reload}>{playText.copyAgain}</button>}
    </>
  );
}
