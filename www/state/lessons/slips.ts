// What can be wrong with a lesson's file, and where.

export type Slip =
  | { kind: 'syntax' | 'too-nested'; line: number; column: number }
  | { kind: 'not-a-lesson' | 'newer' | 'bad-link' | 'missing' | 'not-text' | 'not-list' | 'not-object' | 'bad-answer' }
  | { kind: 'too-large' | 'too-long' | 'too-many-symbols' | 'bad-count'; most: number }
  | { kind: 'unknown-field' | 'unknown-screen' | 'unknown-part'; name: string }
  | { kind: 'bad-formula'; formula: string; reason: string }
  | { kind: 'formula-too-large'; formula: string }
  | { kind: 'unknown-parameter'; name: string }
  | { kind: 'too-much-attached'; most: number; megabytes: number }
  | { kind: 'bad-value' | 'damaged' };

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
    case 'too-nested':
      return `its brackets are nested too deeply at line ${slip.line}, column ${slip.column}`;
    case 'not-a-lesson':
      return 'this is not a lesson, whose file begins with "rbm_lab_lesson": 1';
    case 'newer':
      return 'it was made by a newer rbm-lab; please update';
    case 'bad-link':
      return 'its link has been cut short or changed';
    case 'damaged':
      return 'its file has been cut short or changed, so copy or download it again';
    case 'too-much-attached':
      return `it may bring at most ${slip.most} data sets and models, of ${slip.megabytes} MB in all`;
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
    case 'too-long':
      return `it is longer than ${slip.most.toLocaleString('en')} characters`;
    case 'too-many-symbols':
      return `its words and formulas come to more than ${slip.most.toLocaleString('en')} symbols`;
    case 'formula-too-large':
      return `the formula $${slip.formula}$ expands to too many symbols, or is nested too deeply`;
    case 'unknown-parameter':
      return `the screen has no setting "${slip.name}"`;
    case 'bad-value':
      return 'a value is not one that the screen takes';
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
