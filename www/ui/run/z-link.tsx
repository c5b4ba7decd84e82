// The way from an estimated likelihood to the screen that shows how its Z is found.
import type { JSX } from 'preact';
import { readAddress, writeHash } from '../../engine/link/address.ts';
import type { Plan } from '../../engine/plan.ts';
import type { Run } from '../../state/run/run.ts';
import { borrowing, runOn } from '../../state/setup.ts';
import { usePage } from '../context.ts';
import { RouteLink } from '../route-link.tsx';
import { measuresText } from '../text/measures.ts';

/** The Train screen's own `run` is shown as it stands. Any other model is brought there first, by replaying its plan. */
export function ZLink({ plan, run }: { plan: Plan; run?: Run }): JSX.Element {
  const page = usePage();
  const href = writeHash({ screen: 'z', detail: '' }, { ...borrowing(plan), seed: String(plan.settings.seed) });
  const go = (): void => {
    const address = readAddress(href);
    const isOnTrain = run !== undefined && run === runOn(page.workspace, 'train');
    page.open(isOnTrain ? { ...address, params: { model: 'train', seed: String(plan.settings.seed) } } : address);
  };
  return (
    <RouteLink href={href} go={go}>
      {measuresText.seeZ}
    </RouteLink>
  );
}
