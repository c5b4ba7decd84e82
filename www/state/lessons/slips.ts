// What can be wrong with a lesson's file, and where.

export type Slip =
  | { kind: 'syntax'; line: number; column: number }
  | { kind: 'not-a-lesson' | 'newer' | 'bad-link' | 'missing' | 'not-text' | 'not-list' | 'not-object' | 'bad-answer' }
  | { kind: 'too-large' | 'bad-count'; most: number }
  | { kind: 'unknown-field' | 'unknown-screen' | 'unknown-part'; name: string }
  | { kind: 'bad-formula'; formula: string; reason: string };

export interface Place {
  /** From 1. */
  step?: number;
  field?: string;
}

export interface LessonProblem extends Place {
  code: 'bad-lesson';
  slip: Slip;
}

function inEnglish(slip: Slip): string {
  switch (slip.kind) {
    case 'syntax':
      return `it stops being JSON at line ${slip.line}, column ${slip.column}; look for a missing comma or quote, or a \\ that should be \\\\`;
    case 'not-a-lesson':
      return 'this is not a lesson, whose file begins with "rbm_lab_lesson": 1';
    case 'newer':
      return 'it was made by a newer rbm-lab; please update';
    case 'bad-link':
      return 'its link has been cut short or changed';
    case 'missing':
      return 'this is needed';
    case 'not-text':
      return 'this must be text';
    case 'not-list':
      return 'this must be a list, in [ ]';
    case 'not-object':
      return 'this must be a set of fields, in { }';
    case 'bad-answer':
      return 'this must be the number of an option, from 0';
    case 'too-large':
      return `it is larger than ${slip.most / 1000} kB`;
    case 'bad-count':
      return `there must be from 1 to ${slip.most}`;
    case 'unknown-field':
      return `there is no field "${slip.name}"`;
    case 'unknown-screen':
      return `there is no screen "${slip.name}"`;
    case 'unknown-part':
      return `the screen has no "${slip.name}"`;
    case 'bad-formula':
      return `the formula $${slip.formula}$ cannot be read (${slip.reason})`;
  }
}

export function slipError(slip: Slip, { step, field }: Place = {}): Error & { problem: LessonProblem } {
  const place = [step && `step ${step}`, field && `"${field}"`].filter(Boolean).join(', ');
  const message = `the lesson has a slip${place && ` in ${place}`}: ${inEnglish(slip)}`;
  return Object.assign(new Error(message), { problem: { code: 'bad-lesson', slip, step, field } as const });
}
