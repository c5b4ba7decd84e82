import './watch.css';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { DISPLAY_PARAMS } from '../../state/page.ts';
import type { Run } from '../../state/run/run.ts';
import { Session } from '../../state/session.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { usePage, useWorkspace } from '../../ui/context.ts';
import { Failure } from '../../ui/failure.tsx';
import { useDropTarget } from '../../ui/settings/data-picker.tsx';
import { describeLoading } from '../../ui/run/run-controls.tsx';
import { useLifetime } from '../../ui/use-query.ts';
import { useRunTimeline } from '../../ui/use-timeline.ts';
import { About } from './about.tsx';
import { Divergence } from './divergence.tsx';
import { Ending } from './ending.tsx';
import { Header } from './header.tsx';
import { Machine } from './machine.tsx';
import { Story, STORY_UPDATES } from './story.ts';
import { Terrain } from './terrain.tsx';
import { useScenes } from './use-scenes.ts';
import { useVerdict } from './use-verdict.ts';

export default function WatchScreen(): JSX.Element {
  const [workspace, lifetime] = [useWorkspace(), useLifetime()];
  const session = workspace.get(Session);
  const { present } = usePage().workspace.params(DISPLAY_PARAMS);
  const startsByItself = !reducedMotion.peek() && !workspace.isLesson;
  const story = useMemo(() => new Story(session, lifetime, startsByItself, () => present.value), []);
  const article = useRef<HTMLElement>(null);
  useDropTarget(session.apply);
  useRunTimeline(session.slot.runs.value, story.stop);
  const [run, error] = [session.run.value, session.slot.failure.value];
  if (error) return <Failure error={error} onRetry={() => void session.openLink()} />;
  const explain = (): void => article.current?.scrollIntoView({ behavior: reducedMotion.value ? 'auto' : 'smooth' });
  return (
    <div class="watch">
      <Pictures run={run} story={story} explain={explain} />
      <About article={article} />
    </div>
  );
}

function Pictures({ run, story, explain }: { run: Run | undefined; story: Story; explain: () => void }): JSX.Element {
  const [scenes, verdict] = [useScenes(run, story), useVerdict(run, story)];
  const { live, held } = scenes;
  return (
    <div class="watch-pictures" data-picture-of-screen>
      <Header story={story} scenes={scenes} verdict={verdict} explain={explain} />
      {run && live && held ? (
        <div
          class="watch-panels"
          data-alone={story.alone.value}
          aria-busy={story.session.slot.loading.value !== undefined}
        >
          <div class="panel-row">
            <Machine
              run={run}
              live={live}
              held={held}
              beat={story.alone.value ? undefined : story.beat.value}
              alone={story.alone.value}
            />
            <Divergence run={run} />
          </div>
          <div class="panel-row">
            <Terrain scene={live} of={run.data.summary} story={story} />
            {(run.progress.value.updates >= STORY_UPDATES || run.beganFromModel) && (
              <Ending run={run} story={story} needsRemedy={Boolean(verdict?.remedy)} />
            )}
          </div>
        </div>
      ) : (
        !scenes.hasFailed && <p class="start-up">{describeLoading(story.session)}</p>
      )}
    </div>
  );
}
