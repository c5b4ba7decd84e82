import './sweep.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Sweep } from '../../state/compare/sweep.ts';
import { CompareTabs } from '../../ui/compare-tabs.tsx';
import { useWorkspace } from '../../ui/context.ts';
import { Invitation } from '../../ui/invitation.tsx';
import { useLifetime } from '../../ui/use-query.ts';
import { Controls } from './controls.tsx';
import { CurvesPanel, ResultsPanel } from './panels.tsx';
import { sweepText } from './text.ts';

export default function SweepScreen(): JSX.Element {
  const [sweep, shown] = [useWorkspace().get(Sweep), useLifetime()];
  useLayoutEffect(() => sweep.runDuring(shown), []);
  const hasStarted = sweep.isPlaying.value || sweep.trials.value.flat().some(sweep.scoresOf);
  return (
    <>
      <CompareTabs />
      <Controls sweep={sweep} />
      <div class="panel-rows sweep">
        {!hasStarted && <Invitation onStart={sweep.togglePlay}>{sweepText.invitation}</Invitation>}
        <div class="panel-row">
          <CurvesPanel sweep={sweep} />
          <ResultsPanel sweep={sweep} />
        </div>
      </div>
    </>
  );
}
