// What can go wrong with a user's data before or after the readers see it.
import { printable } from '../printable.ts';
import type { ProblemError } from '../problems.ts';

export type OwnDataProblem =
  | { code: 'cannot-open'; name: string; reason: string }
  | { code: 'own-data-gone'; name: string }
  | { code: 'bad-drawing'; name: string }
  | { code: 'no-grey' }
  | { code: 'too-many-classes' }
  | { code: 'needs-own-data' }
  | { code: 'not-data' }
  | { code: 'uneven-rows'; row: number; found: number; expected: number };

function inEnglish(problem: OwnDataProblem): string {
  switch (problem.code) {
    case 'cannot-open':
      return `${problem.name} cannot be opened: ${problem.reason}`;
    case 'own-data-gone':
      return `the data "${problem.name}" came from someone's own files, which a link cannot carry; open them again`;
    case 'bad-drawing':
      return `the drawn patterns "${problem.name}" are incomplete; the link may have been cut short`;
    case 'no-grey':
      return 'this set has too many grey levels to keep (over 256 MiB), so its pixels cannot be sampled; use threshold';
    case 'too-many-classes':
      return 'the data has over 256 different labels, which is too many for label units or a choice of digits';
    case 'needs-own-data':
      return 'the model was trained on data of your own; set data to its file or folder, or to a built-in set if you mean that';
    case 'not-data':
      return 'data must be a path (in Node), a File, a Blob, the bytes of a file, a list of those, or { rows }';
    case 'uneven-rows':
      return `row ${problem.row} has ${problem.found} values, and the first row has ${problem.expected}`;
  }
}

export function ownDataError(problem: OwnDataProblem): ProblemError {
  return Object.assign(new Error(printable(inEnglish(problem))), { problem });
}
