// One go at reading files in the page: from choosing them, through questions and corrections, to a set.
import { signal } from '@preact/signals';
import type { SettingRange } from '#engine';
import type { Corrections } from '../../engine/import/corrections.ts';
import type { DataPreview, ImportCause } from '../../engine/import/module.ts';
import type { OwnFile } from '../../engine/import/own-file.ts';
import { openReader, type OwnSet, type Reader } from '../../engine/import/reader.ts';
import { ignore, wasStopped } from '../../engine/lifetime.ts';
import { hasProblem, workerDied } from '../../engine/problems.ts';

const QUESTIONS = [
  'which-part',
  'which-label',
  'which-smaller-size',
  'which-common-size',
  'stray-value',
  'joined-cells',
  'too-many-units',
  'long-line',
  'only-labels',
] as const;

/** A threshold is in the file's own units, which may be anything. */
export const THRESHOLDS: SettingRange = { kind: 'number', min: -Infinity, max: Infinity };

export type Question = Error & { problem: Extract<ImportCause, { code: (typeof QUESTIONS)[number] }> };

export interface Work {
  step: 'reading' | 'converting' | 'starting';
  share?: number;
}

function isQuestion(error: unknown): error is Question {
  return hasProblem(error) && QUESTIONS.some((code) => code === error.problem.code);
}

export class Attempt {
  readonly corrections = signal<Corrections>({});
  /** Those that have been asked for and are still being tried, so that a switch does not spring back meanwhile. */
  readonly untried = signal<Corrections[]>([]);
  readonly outcome = signal<DataPreview | Question>();
  readonly error = signal<unknown>();
  readonly work = signal<Work | undefined>({ step: 'reading' });
  private reader: Promise<Reader> | undefined;
  private title = '';
  /** A field commits as it loses the focus, so a correction may still be in hand when a button is pressed. */
  private queue: Promise<unknown> = Promise.resolve();
  private step: Work['step'] | undefined;

  constructor(
    private readonly files: Promise<OwnFile[]>,
    private readonly lifetime: AbortSignal,
  ) {
    this.choose({});
  }

  /** Rejects a correction that does not fit, and then changes nothing. */
  correct(changes: Corrections): Promise<void> {
    this.untried.value = [...this.untried.value, changes];
    return this.inTurn('reading', async (reader) => {
      // Another part has other columns and values.
      const corrections = 'part' in changes ? changes : { ...this.corrections.value, ...changes };
      this.outcome.value = await reader.preview(corrections).catch((error: unknown) => {
        if (isQuestion(error)) return error;
        throw error;
      });
      this.corrections.value = corrections;
    }).finally(() => (this.untried.value = this.untried.value.slice(1)));
  }

  /** As `correct`, for controls with no place of their own for an error. */
  choose(changes: Corrections): void {
    this.correct(changes).catch(this.fail);
  }

  finish(use: (title: string, set: OwnSet) => Promise<void>): void {
    this.inTurn('converting', async (reader) => {
      this.work.value = { step: 'converting' };
      const set = await reader.finish(this.corrections.value, true);
      this.step = undefined;
      this.work.value = { step: 'starting' };
      const { format, part } = set.understanding;
      await use(format === 'pictures' ? this.title : (part.split('/')[0] ?? part), set);
    }).catch(this.fail);
  }

  private readonly fail = (error: unknown): void => {
    if (!wasStopped(error)) this.error.value = error;
  };

  private async openReader(): Promise<Reader> {
    const found = await this.files;
    const [first = '', second] = new Set(found.map(({ name }) => name.split('/')[0]));
    this.title = second ? `${first}, …` : first;
    const onProgress = (share: number): void => void (this.step && (this.work.value = { step: this.step, share }));
    return openReader(found, this.lifetime, onProgress);
  }

  private inTurn(step: Work['step'], task: (reader: Reader) => Promise<void>): Promise<void> {
    const turn = this.queue.then(async () => {
      this.step = step;
      this.error.value = undefined;
      try {
        await task(await (this.reader ??= this.openReader()));
      } catch (error) {
        // The next press then gets a new worker, and keeps the corrections.
        if (workerDied(error)) this.reader = undefined;
        throw error;
      } finally {
        this.step = this.work.value = undefined;
      }
    });
    this.queue = turn.catch(ignore);
    return turn;
  }
}
