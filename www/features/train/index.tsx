import './train.css';
import type { JSX } from 'preact';
import { ignore } from '../../engine/lifetime.ts';
import type { Run, ShownUpdate } from '../../state/run/run.ts';
import { Session, UNIT_PARAM } from '../../state/session.ts';
import { useParams, useWorkspace } from '../../ui/context.ts';
import { RunScreen } from '../../ui/run/run-controls.tsx';
import { useRunView } from '../../ui/run/use-run-view.ts';
import { Charts } from './charts/index.tsx';
import { DataPanel, FantasyPanel } from './phase-panel.tsx';
import { UnitPanel } from './unit-panel.tsx';
import { WeightsPanel } from './weights-panel.tsx';

export default function TrainScreen(): JSX.Element {
  return <RunScreen session={useWorkspace().get(Session)}>{(run) => <Panels run={run} />}</RunScreen>;
}

function Panels({ run }: { run: Run }): JSX.Element {
  const unit = Math.min(useParams(UNIT_PARAM).unit.value, run.settings.value.hidden - 1);
  // Particles are different at every update, so each set of them stays long enough to be read.
  const read = async (): Promise<ShownUpdate> => run.updateToShow(await run.ask('snapshot', unit), unit);
  const snapshot = useRunView(run, read, { hold: 600, inputs: [unit], onError: ignore });
  return (
    <div class="panel-rows train">
      <div class="panel-row phases">
        <DataPanel run={run} snapshot={snapshot} />
        <WeightsPanel run={run} unit={unit} />
        <FantasyPanel run={run} snapshot={snapshot} />
      </div>
      <UnitPanel run={run} snapshot={snapshot} unit={unit} />
      <div class="panel-row charts">
        <Charts run={run} />
      </div>
    </div>
  );
}
