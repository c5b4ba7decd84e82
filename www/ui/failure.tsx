import type { JSX } from 'preact';
import { describeError } from './text/errors.ts';
import { shellText } from './text/shell.ts';

/** Takes the place of a page or a screen that cannot work at all. */
export function Failure({ error, onRetry }: { error: unknown; onRetry: () => void }): JSX.Element {
  return (
    <div class="start-up" role="alert">
      <h2>{shellText.cannotStart}</h2>
      <p>{describeError(error)}</p>
      <button class="primary" onClick={onRetry}>
        {shellText.tryAgain}
      </button>
    </div>
  );
}
