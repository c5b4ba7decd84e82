// English messages come from where the error arises. Each file in problems/ words one family of them in Chinese.
import { hasProblem } from '../../engine/problems.ts';
import { language } from './language.ts';

/** A Chinese wording for every code of a family of problems. */
export type Wordings<Problem extends { code: string }> = {
  [Code in Problem['code']]: (problem: Extract<Problem, { code: Code }>) => string;
};

type AnyWordings = Record<string, ((problem: object) => string) | undefined>;
const families = import.meta.glob<AnyWordings>('./problems/*.ts', { eager: true, import: 'default' });

export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (language.value === 'en') return `${hasProblem(error) ? '' : 'Something went wrong: '}${sentence(message)}`;
  if (!hasProblem(error)) return `出错了：${message}`;
  const wording = Object.values(families).find((family) => error.problem.code in family)?.[error.problem.code];
  return wording?.(error.problem) ?? message;
}

/** Only common opening words are capitalized: a setting's or a file's name must keep its spelling. */
function sentence(message: string): string {
  const opened = message.replace(
    /^(the|there|this|training|no)\b(?= )/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  return `${opened.replace(/\.$/, '')}.`;
}
