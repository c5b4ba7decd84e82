import { describeError } from '../../ui/text/errors.ts';

/** A slip, and then what its cause has to add, such as the range of a setting. */
export function describeSlip(slip: unknown): string {
  const { cause } = slip as Error;
  return [slip, ...(cause ? [cause] : [])].map(describeError).join(' ');
}
