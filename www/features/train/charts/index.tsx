import './charts.css';
import type { JSX } from 'preact';
import type { Param } from '../../../state/link/params.ts';
import type { Run } from '../../../state/run/run.ts';
import { useParams } from '../../../ui/context.ts';
import { Choice } from '../../../ui/fields.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { VIEW } from '../params.ts';
import { ACCURACY } from './accuracy.tsx';
import { DIVERGENCES } from './divergences.tsx';
import { ENERGIES } from './energies.tsx';
import type { Measure } from './measure.ts';

/** Two panels, each with a tab for each of its measures. */
export function Charts({ run }: { run: Run }): JSX.Element {
  const { axis, ...view } = useParams(VIEW);
  const panels = [
    { part: 'divergences', measures: DIVERGENCES, chosen: view.divergences as Param<string> },
    {
      part: 'energies',
      measures: run.data.summary.classes ? { accuracy: ACCURACY, ...ENERGIES } : ENERGIES,
      chosen: view.energies as Param<string>,
    },
  ];
  return (
    <>
      {panels.map(({ part, measures, chosen }) => {
        const shown = chosen.value in measures ? chosen.value : (Object.keys(measures)[0] ?? '');
        const { title, caption, Explanation, View } = measures[shown] as Measure;
        const tabs = Object.entries(measures).map(([name, measure]) => [name, measure.title()] as const);
        return (
          <Panel
            part={part}
            title={title()}
            heading={
              <Choice
                look="tabs"
                part={`view.${part}`}
                label={measuresText.chart}
                options={tabs}
                value={shown}
                onChange={(name) => (chosen.value = name)}
              />
            }
            caption={caption()}
            formula={<Explanation run={run} />}
            tools={
              part === 'energies' && (
                <Choice
                  part="view.axis"
                  label={measuresText.axis}
                  options={{ log: measuresText.log, linear: measuresText.linear }}
                  value={axis.value}
                  onChange={(choice) => (axis.value = choice)}
                />
              )
            }
          >
            <div class="measure">
              <View run={run} logX={axis.value === 'log'} />
            </div>
          </Panel>
        );
      })}
    </>
  );
}
