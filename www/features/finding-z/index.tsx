import './finding-z.css';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Session } from '../../state/session.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { IconButton } from '../../ui/button.tsx';
import { useFocus, useParams, useWorkspace } from '../../ui/context.ts';
import { Failure } from '../../ui/failure.tsx';
import { bound, Select, Slider } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { describeLoading, describeWork } from '../../ui/run/run-controls.tsx';
import { Sentence } from '../../ui/sentence.tsx';
import { controlsText } from '../../ui/text/controls.ts';
import { useWorker } from '../../ui/use-query.ts';
import { useTimeline } from '../../ui/use-timeline.ts';
import { EstimatePanel, LikelihoodPanel } from './answers.tsx';
import { STOPS, Z_PARAMS } from './params.ts';
import { Rounds } from './rounds.ts';
import { CoolingPanel, FanPanel, SharesPanel } from './runs.tsx';
import { sentenceOf } from './sentence.ts';
import { Story } from './story.ts';
import { zText } from './text.ts';
import { viewOf } from './view.ts';

export default function FindingZScreen(): JSX.Element {
  const [workspace, params, focus] = [useWorkspace(), useParams(Z_PARAMS), useFocus()];
  const [attempt, setAttempt] = useState(0);
  const session = params.model.value === 'train' ? workspace.get(Session) : undefined;
  const run = session?.run.value;
  // A replay is waited for. While a run trains, one copy stays on show, and another is taken when it pauses.
  const origin = !session ? params.model.value : run?.activity.value === 'seeking' ? undefined : run;
  const restingAt = run && !run.isMoving.value ? run.progress.value.updates : undefined;
  const subject = useMemo(() => ({}), [origin, restingAt, params.seed.value, attempt, workspace.link.openingsOf('z')]);
  const story = useWorker((lifetime) => {
    const rounds = new Rounds(origin, params.seed.value, workspace, lifetime);
    const isHeldBack = (): boolean => focus.isHidden('later-steps') || focus.recordingTo.value !== undefined;
    return new Story(rounds, params, workspace, lifetime, {
      startsByItself: !reducedMotion.peek() && !workspace.isLesson,
      isHeldBack,
    });
  }, subject);
  useTimeline(() => story.timeline());

  const {
    view: { value: view },
    mark,
  } = useMemo(() => viewOf(story, params), [story]);
  const { examples, failure } = story.rounds;
  if (session?.slot.failure.value)
    return <Failure error={session.slot.failure.value} onRetry={() => void session.openLink()} />;
  return (
    <div class="finding-z" data-picture-of-screen>
      <header>
        <h2 data-part="headline">{zText.headline}</h2>
        <Controls story={story} />
        <div class="sentence" data-part="sentence" aria-live="polite">
          <Sentence words={sentenceOf(view)} />
        </div>
        <Progress story={story} />
      </header>
      {failure.value ? (
        <Failure error={failure.value} onRetry={() => setAttempt(attempt + 1)} />
      ) : view && examples.value ? (
        <div class="z-panels">
          <div class="panel-row">
            <div class="panel-column">
              <CoolingPanel view={view} mark={mark} />
              <FanPanel view={view} mark={mark} />
            </div>
            <div class="panel-column">
              <EstimatePanel view={view} />
              <SharesPanel view={view} />
            </div>
          </div>
          <LikelihoodPanel view={view} examples={examples.value.values} />
        </div>
      ) : (
        <p class="start-up">
          {session && !origin ? describeWork(session) || describeLoading(session) : zText.annealing}
        </p>
      )}
    </div>
  );
}

function Controls({ story }: { story: Story }): JSX.Element {
  const { model } = useParams(Z_PARAMS);
  const [round, copiedAt] = [story.round.value, story.rounds.copiedAt.value];
  const action = story.isPlaying.value ? 'pause' : 'play';
  return (
    <div class="transport">
      <IconButton
        class="primary play"
        part="play"
        data-testid="play"
        icon={action}
        label={controlsText[action]}
        onClick={story.togglePlay}
      />
      <Slider
        part="steps"
        label={zText.steps}
        {...{ min: 0, max: STOPS.length - 1, value: round, onChange: story.choose }}
        valueText={formatCount(STOPS[round] ?? 0)}
      />
      <Select
        {...bound(model)}
        label={copiedAt === undefined ? zText.model : zText.copiedAt(formatCount(copiedAt))}
        options={zText.models}
      />
    </div>
  );
}

function Progress({ story: { rounds, round } }: { story: Story }): JSX.Element | null {
  const isWaiting = rounds.isBehind && rounds.done.value.length <= round.value;
  return isWaiting ? <progress value={rounds.share.value} aria-label={zText.annealing} /> : null;
}
