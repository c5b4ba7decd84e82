// The honest end of the story: what the model makes when no data gives it a start.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type DreamingService from '../../engine/services/dreaming.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Inquiry } from '../../state/query.ts';
import type { Run } from '../../state/run/run.ts';
import { Button } from '../../ui/button.tsx';
import { usePage } from '../../ui/context.ts';
import { Formula } from '../../ui/formula.tsx';
import { Panel } from '../../ui/panel.tsx';
import { RouteLink } from '../../ui/route-link.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { calmed, restWhileMoving, useLifetime, useQuery } from '../../ui/use-query.ts';
import type { Story } from './story.ts';
import { watchText as text } from './text.ts';

const DREAMS = 12;
const GIBBS_STEPS = 500;
const HOLD_MILLISECONDS = 1200;
const NOTHING = new Float32Array();

interface EndingProps {
  run: Run;
  story: Story;
  /** The run has gone wrong in a way that more training would not mend. */
  needsRemedy: boolean;
}

export function Ending({ run, story, needsRemedy }: EndingProps): JSX.Element {
  const [page, dreams] = [usePage(), useDreams(run)];
  const { method } = run.settings.value;
  const isCd = method === 'cd';
  return (
    <Panel
      part="dreams"
      formula={
        <>
          <Formula block math={tex`P(v \mid h)`} />
          <p>{text.dreamsFormula(GIBBS_STEPS)}</p>
        </>
      }
      title={text.dreams}
      caption={text.dreamsCaptions[run.beganFromModel || !(isCd || method === 'pcd') ? 'other' : method]}
    >
      <Tiles values={dreams ?? NOTHING} of={run.data.summary} palette="fantasy" label={text.dreams} testId="dreams" />
      <div class="row">
        {needsRemedy ? null : isCd ? (
          <Button class="primary" part="try-pcd" onClick={() => void story.goOnWithPcd(run).catch(page.notices.report)}>
            {text.tryPcd}
          </Button>
        ) : (
          <Button
            class="primary"
            part="go-on"
            disabled={story.isPlaying.value}
            onClick={() => void story.keepTraining(run).catch(page.notices.report)}
          >
            {text.goOn}
          </Button>
        )}
        <RouteLink href="#/lessons" go={() => page.goTo('lessons')}>
          {text.toLessons}
        </RouteLink>
      </div>
    </Panel>
  );
}

function useDreams(run: Run): Float32Array | undefined {
  const [{ scheduler }, lifetime] = [usePage(), useLifetime()];
  const dreamer = useMemo(() => openWorker<typeof DreamingService>('dreaming', lifetime, () => []), []);
  const dream = async (): Promise<Float32Array> =>
    dreamer.fromNoise(await run.ask('model'), DREAMS, GIBBS_STEPS, run.settings.value.seed);
  const plan = (): Inquiry<Float32Array> => {
    void run.progress.value;
    return () => scheduler.run(() => 'asked', dream);
  };
  const rest = (took: number): Promise<void> => restWhileMoving(run, Math.max(2 * took, calmed(HOLD_MILLISECONDS)));
  return useQuery(plan, [], { subject: run, rest }).answer.value;
}
