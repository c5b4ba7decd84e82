import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { formatCount, subscripted } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Readout } from '../../ui/readout.tsx';
import { klDetails } from '../../ui/run/details.tsx';
import { recentPoint } from '../../ui/run/recent.ts';
import { RunChart } from '../../ui/run/run-chart.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import { STORY_UPDATES } from './story.ts';
import { watchText as text } from './text.ts';

export function Divergence({ run }: { run: Run }): JSX.Element {
  const points = run.measurements.points.value;
  const present = recentPoint(run);
  const k = present?.k ?? run.settings.value.k;
  const name = `KL(P₀‖P${subscripted(String(k))})`;
  return (
    <Panel part="divergences" title={text.carries(k)} caption={text.klCaption}>
      <Readout
        label={name}
        quantity={present?.klDataK}
        details={
          present && [text.measuredAt(formatCount(present.update)), ...klDetails(run, present), measuresText.klCaption]
        }
        testId="kl-data-k"
      />
      <RunChart
        run={run}
        label={measuresText.overTraining(name)}
        x={points.map(({ update }) => update)}
        lines={[{ label: name, colour: 'accent', values: points.map(({ klDataK }) => klDataK.value) }]}
        isBrief
        logX
        xIncludes={[STORY_UPDATES]}
        yIncludes={[0]}
      />
    </Panel>
  );
}
