import './charts.css';
import type { JSX } from 'preact';
import { measuresText } from '../../../ui/text/measures.ts';
import { linkChoice } from '../../../state/link-param.ts';
import type { Run } from '../../../state/run.ts';
import { SCOPE } from '../../../state/session.ts';
import { Choice } from '../../../ui/fields.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { DIVERGENCES } from './divergences.tsx';
import { ENERGIES } from './energies.tsx';
import type { Measure } from './measure.ts';

const axis = linkChoice(SCOPE, 'view.axis', ['log', 'linear']);
const PANELS = [
  { part: 'divergences', measures: DIVERGENCES },
  { part: 'energies', measures: ENERGIES },
].map((panel) => ({ ...panel, chosen: linkChoice(SCOPE, `view.${panel.part}`, Object.keys(panel.measures)) }));

/** Two panels, each with a tab for each of its measures. */
export function Charts({ run }: { run: Run }): JSX.Element {
  return (
    <>
      {PANELS.map(({ part, measures, chosen }) => {
        const { title, caption, Explanation, View } = measures[chosen.value] as Measure;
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
                value={chosen.value}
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
