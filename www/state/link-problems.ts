// What can be wrong with a link to the Play or the Compare screen, beyond a value out of range.
import type { ProblemError } from '../engine/problems.ts';

export type LinkProblem =
  | { code: 'unknown-parameter'; name: string; known: string[] }
  | { code: 'bad-runs'; value: string }
  | { code: 'seed-in-runs' };

function inEnglish(problem: LinkProblem): string {
  switch (problem.code) {
    case 'unknown-parameter':
      return `this screen has no parameter called "${problem.name}"; it has ${problem.known.join(', ')}`;
    case 'bad-runs':
      return `runs must list two to four runs, like k=1;k=10;method=pcd,rate=0.05, not "${problem.value}"`;
    case 'seed-in-runs':
      return 'the compared runs share one seed; give seed beside runs, not inside it';
  }
}

export function linkError(problem: LinkProblem): ProblemError {
  return Object.assign(new Error(inEnglish(problem)), { problem });
}
