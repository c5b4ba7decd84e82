import type { JSX } from 'preact';
import { describeError } from '../../ui/text/errors.ts';
import { shellText } from '../../ui/text/shell.ts';

/** Stands in for a view that has no answer to show. */
export function NoAnswer({ error }: { error: unknown }): JSX.Element {
  return (
    <p class="start-up" role={error ? 'alert' : undefined}>
      {error ? describeError(error) : shellText.loading}
    </p>
  );
}
