import './inspect.css';
import type { JSX } from 'preact';
import { Session } from '../../state/session.ts';
import { useWorkspace } from '../../ui/context.ts';
import { bound, Choice } from '../../ui/fields.tsx';
import { RunScreen } from '../../ui/run/run-controls.tsx';
import { DreamsView } from './dreams/index.tsx';
import { HealthView } from './health/index.tsx';
import { useInspection } from './inspection.ts';
import { MapView } from './map/index.tsx';
import { PathView } from './path.tsx';
import { SlowMotion } from './slow-motion/index.tsx';
import { inspectText } from './text.ts';

const VIEWS = { 'slow-motion': SlowMotion, path: PathView, map: MapView, dreams: DreamsView, health: HealthView };

export default function InspectScreen(): JSX.Element {
  const tab = useInspection().view.inspect;
  const View = VIEWS[tab.value];
  return (
    <RunScreen session={useWorkspace().get(Session)}>
      {(run) => (
        <div class="inspect">
          <div class="inspect-tabs">
            <Choice
              {...bound(tab)}
              part="inspect-tabs"
              look="tabs"
              label={inspectText.views}
              options={inspectText.tabs}
            />
            <p class="note">{inspectText.hints[tab.value]}</p>
          </div>
          <View run={run} />
        </div>
      )}
    </RunScreen>
  );
}
