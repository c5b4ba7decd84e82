import './train.css';
import type { JSX } from 'preact';
import { shellText } from '../../ui/text/shell.ts';
import type { Run } from '../../state/run.ts';
import { run, startFailure } from '../../state/session.ts';
import { Failure } from '../../ui/failure.tsx';
import { RunControls } from '../../ui/run/run-controls.tsx';
import { useSnapshots } from './use-snapshots.ts';
import { Charts } from './charts/index.tsx';
import { DataPanel, FantasyPanel } from './phase-panel.tsx';
import { selectedUnit } from './selected-unit.ts';
import { UnitPanel } from './unit-panel.tsx';
import { WeightsPanel } from './weights-panel.tsx';

export default function TrainScreen(): JSX.Element {
  if (startFailure.value) return <Failure error={startFailure.value} />;
  return (
    <>
      <RunControls />
      {run.value ? <Panels run={run.value} /> : <p class="start-up">{shellText.loading}</p>}
    </>
  );
}

function Panels({ run }: { run: Run }): JSX.Element {
  const unit = Math.min(selectedUnit.value, run.settings.value.hidden - 1);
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
