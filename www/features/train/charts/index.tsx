import './charts.css';
import type { JSX } from 'preact';
import type { Param } from '../../../state/link/params.ts';
import type { Run } from '../../../state/run/run.ts';
import { useParams } from '../../../ui/context.ts';
import { bound, Choice } from '../../../ui/fields.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { VIEW } from '../params.ts';
import { DIVERGENCES } from './divergences.tsx';
import { ENERGIES } from './energies.tsx';
import type { Measure } from './measure.tsx';

/** Two panels, each with a tab for each of its measures. */
export function Charts({ run }: { run: Run }): JSX.Element {
  const { axis, divergences, energies } = useParams(VIEW);
  const axes = { log: measuresText.log, linear: measuresText.linear };
  const tools = <Choice {...bound(axis)} label={measuresText.axis} options={axes} />;
  return (
    <>
      <ChartPanel run={run} part="energies" measures={ENERGIES} chosen={energies} tools={tools} />
      <ChartPanel run={run} part="divergences" measures={DIVERGENCES} chosen={divergences} />
    </>
  );
}

interface ChartPanelProps {
  run: Run;
  part: string;
  measures: Record<string, Measure>;
  chosen: Param<string>;
  tools?: JSX.Element;
}

function ChartPanel({ run, part, measures, chosen, tools }: ChartPanelProps): JSX.Element {
  const logX = useParams(VIEW).axis.value === 'log';
  const offered = Object.entries(measures).filter(([, measure]) => measure.isOffered?.(run) ?? true);
  const [shown, measure] = offered.reduce((first, tab) => (tab[0] === chosen.value ? tab : first));
  const words = measure.words(run);
  const tabs = offered.map(([name, each]) => [name, each.words(run).title] as const);
  const heading = <Choice {...bound(chosen)} value={shown} look="tabs" label={measuresText.chart} options={tabs} />;
  return (
    <Panel {...{ part, heading, tools }} {...words}>
      <div class="chart-row">
        <measure.View run={run} logX={logX} title={words.title} />
      </div>
    </Panel>
  );
}
