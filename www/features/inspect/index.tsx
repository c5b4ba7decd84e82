import './inspect.css';
import type { JSX } from 'preact';
import { inspectText } from './text.ts';
import { shellText } from '../../ui/text/shell.ts';
import { run, startFailure } from '../../state/session.ts';
import { Failure } from '../../ui/failure.tsx';
import { Choice } from '../../ui/fields.tsx';
import { RunControls } from '../../ui/run/run-controls.tsx';
import { HealthView } from './health/index.tsx';
import { MapView } from './map/index.tsx';
import { tab } from './params.ts';
import { PathView } from './path.tsx';
import { SlowMotion } from './slow-motion/index.tsx';

const VIEWS = { 'slow-motion': SlowMotion, path: PathView, map: MapView, health: HealthView };

export default function InspectScreen(): JSX.Element {
  if (startFailure.value) return <Failure error={startFailure.value} />;
  const View = VIEWS[tab.value];
  return (
    <>
      <RunControls />
      <div class="inspect">
        <div class="inspect-tabs">
          <Choice
            part="inspect-tabs"
            look="tabs"
            label={inspectText.views}
            options={inspectText.tabs}
            value={tab.value}
            onChange={(choice) => (tab.value = choice)}
          />
          <p class="note">{inspectText.hints[tab.value]}</p>
        </div>
        {run.value ? <View run={run.value} /> : <p class="start-up">{shellText.loading}</p>}
      </div>
    </>
  );
}
