// The screen's one sentence. Each is chosen by the numbers on show, so that it is true of any model.
import { formatCount, formatNumber } from '../../ui/format.ts';
import { zText } from './text.ts';
import { CLOSE, liftOf, type View } from './view.ts';

export function sentenceOf(view: View | undefined): string {
  const { sentences } = zText;
  if (!view || view.beat === 'opening') return sentences.opening;
  const { round, searched, reference } = view;
  const [cooling, heaviest] = [round.cooling.logZ.value, round.shares[0] ?? 0];
  const nats = (difference: number): string => formatNumber(Math.abs(difference), 2);
  if (round.steps === 1) {
    const shortfall = reference - cooling > CLOSE ? nats(reference - cooling) : undefined;
    return heaviest > 0.5
      ? sentences.oneRun(heaviest > 0.99 ? '> 99%' : `${Math.round(100 * heaviest)}%`, shortfall)
      : sentences.oneStep(formatCount(round.effectiveRuns), shortfall);
  }
  const [gap, lift] = [round.melting.value - cooling, liftOf(view)];
  if (lift !== undefined) return sentences[Math.abs(gap) > CLOSE ? 'found' : 'agreeButFound'](nats(lift));
  // While the story climbs, a sentence that changed with every round could not be read.
  if (view.beat === 'climbing' && round.steps < 3000) return sentences.climbing;
  if (Math.abs(gap) > CLOSE) return sentences.apart(nats(gap));
  return searched ? sentences.agreeAndSearched : sentences.agree;
}
