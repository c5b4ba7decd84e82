import type { JSX } from 'preact';
import type { Corrections } from '../../engine/import/corrections.ts';
import { tidy } from '../../engine/import/description.ts';
import type { Scale } from '../../engine/import/module.ts';
import { describeError } from '../../ui/text/errors.ts';
import type { Attempt, Refusal } from './attempt.ts';
import { importText } from './text.ts';

const SIDES = [16, 28, 64];

type Answer = [words: string, changes: Corrections];

/** What to ask, where the refusal's own words are meant for the command line, and the answers that one press gives. */
function asking({ problem }: Refusal): { text?: string; answers?: Answer[] } {
  const text = importText;
  switch (problem.code) {
    case 'which-part':
      return { text: text.whichPart, answers: problem.parts.map((part) => [part, { part }]) };
    case 'which-label':
      return {
        text: text.whichLabel(problem.columns),
        answers: Object.entries(text.labelAnswers).map(([label, words]) => [words, { label }]),
      };
    case 'which-header':
      return {
        text: text.whichHeader(problem.line),
        answers: [true, false].map((header) => [text.headerAnswer(header), { header }]),
      };
    case 'which-way-round':
      return {
        text: text.whichWayRound,
        answers: [false, true].map((columns) => [
          text.examples(columns ? problem.last : problem.first, columns),
          { columns },
        ]),
      };
    case 'which-blocks': {
      const { width, height } = problem;
      const answers: Answer[] = [
        [text.eachBlock(width, height), { cut: width * height, shape: `${width}x${height}` }],
        [text.eachLine, { cut: width }],
      ];
      return { text: text.whichBlocks, answers };
    }
    case 'which-zero':
      return {
        text: text.whichZero,
        answers: [false, true].map((on) => [text.zeroIs(on), { threshold: on ? 0 : 0.5 }]),
      };
    case 'which-scale': {
      const ends = ({ low, high }: Scale): [string, string] => [tidy(low), tidy(high)];
      const name = problem.isHeldOut ? 'testScale' : 'scale';
      return {
        text: text.whichScale(problem.isHeldOut, ...ends(problem.found), ...ends(problem.known)),
        answers: [problem.found, problem.known].map((it) => [
          text.scaleOf(...ends(it)),
          { [name]: ends(it).join('..') },
        ]),
      };
    }
    case 'which-smaller-size':
    case 'which-common-size':
      return { answers: SIDES.map((side) => [text.scaleTo(side), { shape: `${side}x${side}` }]) };
    case 'faint':
      return {
        answers: [2, 4]
          .map((share) => problem.threshold / share)
          .map((at) => [text.splitAt(tidy(at)), { threshold: at }]),
      };
    case 'stray-value':
      return { answers: [[text.holdsLabels(problem.column), { label: problem.column }]] };
    case 'joined-cells':
      return { answers: [[text.isOneLabel(problem.column), { label: problem.column }]] };
    case 'not-a-number':
      return { answers: problem.text === '' ? [[text.readBlanks, { blanks: true }]] : [] };
    case 'too-many-units':
    case 'long-line':
      return { answers: [[text.readColumns, { columns: true }]] };
    default:
      return {};
  }
}

/** Why the files cannot be used as they are being read. The corrections stay open beside it. */
export function QuestionCard({ refusal, attempt }: { refusal: Refusal; attempt: Attempt }): JSX.Element {
  const { text = describeError(refusal), answers = [] } = asking(refusal);
  return (
    <div class="own-data-card">
      <p class="own-data-question" role="alert">
        {text}
      </p>
      {answers.length > 0 && (
        <div class="row">
          {answers.map(([words, changes]) => (
            <button onClick={() => attempt.choose(changes)}>{words}</button>
          ))}
        </div>
      )}
    </div>
  );
}
