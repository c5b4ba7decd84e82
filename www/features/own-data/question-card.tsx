import type { JSX } from 'preact';
import type { Corrections } from '../../engine/import/corrections.ts';
import { TextField } from '../../ui/fields.tsx';
import { describeError } from '../../ui/text/errors.ts';
import { THRESHOLDS, type Attempt, type Question } from './attempt.ts';
import { importText } from './text.ts';

const SIDES = [16, 28, 64];

interface Asking {
  text: string;
  answers: [string, Corrections][];
  /** For an answer that is not among them. */
  field?: 'shape' | 'threshold' | 'cut';
}

function asking(question: Question): Asking {
  const { problem } = question;
  switch (problem.code) {
    case 'which-part':
      return { text: importText.whichPart, answers: problem.parts.map((part) => [part, { part }]) };
    case 'which-label': {
      const answers = Object.entries(importText.labelAnswers);
      return {
        text: importText.whichLabel(problem.columns),
        answers: answers.map(([label, words]) => [words, { label }]),
      };
    }
    case 'stray-value': {
      const label = problem.column;
      return {
        text: describeError(question),
        answers: [[importText.holdsLabels(label), { label }]],
        field: 'threshold',
      };
    }
    case 'joined-cells':
      return {
        text: describeError(question),
        answers: [[importText.isOneLabel(problem.column), { label: problem.column }]],
      };
    case 'too-many-units':
    case 'long-line':
      return { text: describeError(question), answers: [[importText.columns, { columns: true }]], field: 'cut' };
    case 'only-labels':
      return { text: describeError(question), answers: [], field: 'cut' };
    default:
      return {
        text: describeError(question),
        answers: SIDES.map((side) => [importText.scaleTo(side), { shape: `${side}x${side}` }]),
        field: 'shape',
      };
  }
}

/** Stands in for the preview where the files alone do not settle how to read them. */
export function QuestionCard({ question, attempt }: { question: Question; attempt: Attempt }): JSX.Element {
  const { text, answers, field } = asking(question);
  return (
    <div class="own-data-card">
      <p class="own-data-question" role="alert">
        {text}
      </p>
      <div class="row">
        {answers.map(([words, changes]) => (
          <button onClick={() => attempt.choose(changes)}>{words}</button>
        ))}
      </div>
      {field && (
        <TextField
          label={importText[field]}
          value=""
          range={field === 'threshold' ? THRESHOLDS : undefined}
          onChange={(answer) => attempt.correct({ [field]: answer })}
        />
      )}
    </div>
  );
}
