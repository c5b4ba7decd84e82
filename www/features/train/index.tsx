import './train.css';
import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { Session, UNIT_PARAM } from '../../state/session.ts';
import { useParams, useWorkspace } from '../../ui/context.ts';
import { RunScreen } from '../../ui/run/run-controls.tsx';
import { Charts } from './charts/index.tsx';
import { DataPanel, FantasyPanel } from './phase-panel.tsx';
import { UnitPanel } from './unit-panel.tsx';
import { useSnapshots } from './use-snapshots.ts';
import { WeightsPanel } from './weights-panel.tsx';

export default function TrainScreen(): JSX.Element {
  return <RunScreen session={useWorkspace().get(Session)}>{(run) => <Panels run={run} />}</RunScreen>;
}

function Panels({ run }: { run: Run }): JSX.Element {
  const unit = Math.min(useParams(UNIT_PARAM).unit.value, run.settings.value.hidden - 1);
  const { live, held } = useSnapshots(run, unit);
  return (
    <div class="panel-rows train">
      <div class="panel-row phases">
        <DataPanel run={run} snapshot={held} />
        <WeightsPanel run={run} snapshot={live} unit={unit} />
        <FantasyPanel run={run} snapshot={held} />
      </div>
      <UnitPanel run={run} snapshot={held} unit={unit} />
      <div class="panel-row charts">
        <Charts run={run} />
      </div>
    </div>
  );
}
