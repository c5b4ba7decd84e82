import type { Sources } from './data-source.ts';
import { problemError } from './problems.ts';

/** Resolves a `data` setting that names no built-in set. */
export function loadOwnData(name: string): Promise<Sources> {
  return Promise.reject(problemError({ code: 'unknown-data', name }));
}
