import type { ComponentChildren, JSX } from 'preact';
import type { Fit } from '#engine';
import type { Run } from '../../../state/run/run.ts';
import { exact } from '../../../ui/estimate.ts';
import { formatCount } from '../../../ui/format.ts';
import { Panel } from '../../../ui/panel.tsx';
import { Readout } from '../../../ui/readout.tsx';
import { likelihoodOf, linkToZ } from '../../../ui/run/details.tsx';
import { healthText as text } from './text.ts';

/** The model's log-likelihood and its two yardsticks, the highest first, with the verdict as `children`. */
export function FitPanel({ run, fit, children }: { run: Run; fit: Fit; children: ComponentChildren }): JSX.Element {
  const { logLikelihood, independent, best, rows } = fit;
  const caption = [text.fitCaption(formatCount(rows)), likelihoodOf(run)].filter(Boolean).join(' ');
  const details = logLikelihood.kind === 'exact' ? [] : [linkToZ(run, run.progress.peek().updates)];
  const yardstick = <Readout key="independent" label={text.independent} quantity={exact(independent)} />;
  const model = (
    <div key="model" class="this-model">
      <Readout label={text.thisModel} quantity={logLikelihood} details={details} testId="health-likelihood" />
    </div>
  );
  return (
    <Panel part="health-fit" title={text.fit} caption={caption}>
      <div class="yardsticks">
        <Readout label={text.best} quantity={exact(best)} />
        {logLikelihood.value > independent ? [model, yardstick] : [yardstick, model]}
      </div>
      {children}
    </Panel>
  );
}
