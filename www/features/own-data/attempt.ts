// One go at reading files in the page: from choosing them, through questions and corrections, to a set.
import { batch, signal } from '@preact/signals';
import type { Corrections } from '../../engine/import/corrections.ts';
import type { DataPreview, ImportCause } from '../../engine/import/module.ts';
import type { OwnFile } from '../../engine/import/own-file.ts';
import { openReader, type OwnSet, type Reader } from '../../engine/import/reader.ts';
import { ignore, wasStopped } from '../../engine/lifetime.ts';
import { hasProblem, workerDied } from '../../engine/problems.ts';

/** These ask for another correction. Any other refusal of a preview that was good says that the last one was wrong. */
const QUESTIONS = /^(which-.*|stray-value|joined-cells|faint|not-a-number|too-many-units|long-line|only-labels)$/;

export type Refusal = Error & { problem: ImportCause };

export interface Work {
  step: 'reading' | 'converting' | 'starting';
  share?: number;
}

function isRefusal(error: unknown): error is Refusal {
  return hasProblem(error) && !workerDied(error) && error.problem.code !== 'bad-correction';
}

export class Attempt {
  readonly corrections = signal<Corrections>({});
  /** Those that have been asked for and are still being tried, so that a switch does not spring back meanwhile. */
  readonly untried = signal<Corrections[]>([]);
  readonly parts = signal<string[]>([]);
  /** The latest that there has been. It is out of date while there is a refusal. */
  readonly preview = signal<DataPreview>();
  readonly refusal = signal<Refusal>();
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
    /** How the files must be read, if they are for a model or a run that has read its data before. */
    private readonly conversion?: string,
  ) {
    this.choose({});
  }

  /** Rejects a correction that does not fit, and then changes nothing. */
  correct(changes: Corrections): Promise<void> {
    this.untried.value = [...this.untried.value, changes];
    return this.inTurn('reading', async (reader) => {
      this.parts.value = await reader.parts();
      // Another part has other columns and values.
      const corrections = 'part' in changes ? changes : { ...this.corrections.value, ...changes };
      const wasGood = this.preview.value && !this.refusal.value && !('part' in changes);
      const outcome = await reader.preview(corrections).catch((error: unknown) => {
        if (isRefusal(error) && (!wasGood || QUESTIONS.test(error.problem.code))) return error;
        throw error;
      });
      batch(() => {
        this.corrections.value = corrections;
        this.refusal.value = outcome instanceof Error ? outcome : undefined;
        if (!(outcome instanceof Error)) this.preview.value = outcome;
        else if ('part' in changes) this.preview.value = undefined;
      });
    }).finally(() => (this.untried.value = this.untried.value.slice(1)));
  }

  /** As `correct`, for controls with no place of their own for an error. */
  choose(changes: Corrections): void {
    this.correct(changes).catch(this.fail);
  }

  finish(use: (title: string, set: OwnSet) => Promise<void>): void {
    // At once, so that the second press of a double click finds the button off.
    this.work.value = { step: 'converting' };
    this.inTurn('converting', async (reader) => {
      this.work.value = { step: 'converting' };
      if (this.refusal.value) return;
      const set = await reader.finish(this.corrections.value, true).catch((error: unknown) => {
        // Only now is the held-out part read, and it may need an answer too.
        if (!isRefusal(error) || !QUESTIONS.test(error.problem.code)) throw error;
        this.refusal.value = error;
      });
      if (!set) return;
      this.step = undefined;
      this.work.value = { step: 'starting' };
      const { conversion, part } = set.understanding;
      await use(conversion.format === 'pictures' ? this.title : (part.split('/')[0] ?? part), set);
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
    return openReader(found, this.lifetime, onProgress, this.conversion);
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
