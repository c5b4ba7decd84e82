import './log-z-guess.css';
import type { JSX } from 'preact';
import type { Run } from '../../state/run/run.ts';
import { formatCount } from '../format.ts';
import { Readout } from '../readout.tsx';
import { particlesText as text } from '../text/particles.ts';
import { useRecentLikelihood } from './recent.ts';

/** What noise-contrastive estimation takes log Z to be, beside what it is. */
export function LogZGuess({ run, guess }: { run: Run; guess: number }): JSX.Element {
  const measured = useRecentLikelihood(run);
  const isDated = measured !== undefined && measured.update !== run.progress.value.updates;
  return (
    <div class="log-z-guess" data-part="log-z-guess">
      <p class="readout">
        <span class="readout-label">{text.guess} </span>
        <b data-testid="log-z-guess">{guess.toFixed(1).replace('-', '−')}</b>
      </p>
      <Readout
        label={isDated ? text.logZAt(formatCount(measured.update)) : 'log Z'}
        quantity={measured?.logZ}
        doubts={measured?.doubts}
        unfinished={measured?.annealing?.status === 'unfinished' ? 'rough' : undefined}
        decimals={1}
        unit=""
        isDated={isDated}
        testId="log-z-truth"
      />
    </div>
  );
}
