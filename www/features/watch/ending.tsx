// The honest end of the story: what the model makes when no data gives it a start.
import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { Button } from '../../ui/button.tsx';
import { usePage } from '../../ui/context.ts';
import { Panel } from '../../ui/panel.tsx';
import { RouteLink } from '../../ui/route-link.tsx';
import { DREAM_STEPS, useDreamer } from '../../ui/run/use-dreamer.ts';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { Tiles } from '../../ui/tiles.tsx';
import { aboutText } from './about-text.ts';
import type { Story } from './story.ts';
import { watchText as text } from './text.ts';

const NOTHING = new Float32Array();

interface EndingProps {
  run: Run;
  story: Story;
  /** The run has gone wrong in a way that more training would not mend. */
  needsRemedy: boolean;
}

export function Ending({ run, story, needsRemedy }: EndingProps): JSX.Element {
  const [page, dreams] = [usePage(), useRunView(run, useDreamer(), { hold: 1200 }).value];
  const { method } = run.settings.value;
  const isCd = method === 'cd';
  return (
    <Panel
      part="dreams"
      math={tex`P(v \mid h)`}
      explanation={text.dreamsFormula(DREAM_STEPS)}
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
          {aboutText.toLessons}
        </RouteLink>
      </div>
    </Panel>
  );
}
