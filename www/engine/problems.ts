// An error that is the user's to fix carries a `problem`: a code and its parts, from which any language can word it.
import { transferHandlers } from 'comlink';
import { printable } from './printable.ts';

/** Why a download failed or a worker stopped, where that is known here. `reason` then says the same in English. */
export type HostDetail = 'damaged' | 'not-in-offline-file' | 'network' | 'did-not-start';

export type BundleFault = 'foreign' | 'newer' | 'cut-short' | 'changed';

export type HostProblem =
  | { code: 'no-simd' }
  | { code: 'old-browser'; lacks: string }
  | { code: 'forbidden'; needs: string }
  | { code: 'download-failed'; name: string; reason: string; detail?: HostDetail }
  | { code: 'unknown-data'; name: string }
  | { code: 'worker-died'; reason: string; outOfMemory: boolean; detail?: HostDetail }
  | { code: 'ambiguous-number'; typed: string; readings: number[] }
  | { code: 'bad-changes'; value: string }
  | { code: 'unknown-parameter'; name: string; known: string[] }
  | { code: 'bad-runs'; value: string }
  | { code: 'seed-in-runs' }
  | { code: 'too-many-models'; most: number }
  | { code: 'too-many-checkpoints'; files: number; megabytes: number }
  | { code: 'unnumbered-checkpoints' }
  | { code: 'unlike-model'; name: string }
  | { code: 'bad-sweep'; value: string }
  | { code: 'no-such-part'; name: string }
  | { code: 'drawing-of-other-size'; name: string }
  | { code: 'not-safetensors' }
  | { code: 'run-lacks-data'; name: string }
  | { code: 'no-data-fits'; visible: number }
  | { code: 'run-gone' }
  | { code: 'other-data'; name: string }
  | { code: 'other-model'; given: string; name: string }
  | { code: 'lesson-lacks'; names: string }
  | { code: 'bad-backup'; name: string; fault: BundleFault }
  | { code: 'from-and-on' }
  | { code: 'needs-grey-files' };

export interface ProblemError extends Error {
  problem: { code: string };
}

/** The first that have all that app/support.ts tests for. */
export const OLDEST_BROWSERS = ['Chrome 114', 'Firefox 125', 'Safari 17'];

const BACKUP_FAULTS: Record<BundleFault, string> = {
  foreign: 'is not a backup, which is a file that File → Back up has made',
  newer: 'is a backup from a newer rbm-lab, so update this one to restore it',
  'cut-short': 'is a backup that was cut short, so copy or download it again',
  changed: 'is a backup that has been damaged or changed since it was made',
};

function inEnglish(problem: HostProblem): string {
  switch (problem.code) {
    case 'no-simd':
      return inEnglish({ code: 'old-browser', lacks: 'WebAssembly with SIMD' });
    case 'old-browser':
      return `rbm-lab needs ${problem.lacks}, which this browser lacks. It runs from ${OLDEST_BROWSERS.join(', ')} on`;
    case 'forbidden':
      return `this site's content security policy stops rbm-lab; its owner must allow ${problem.needs}`;
    case 'download-failed':
      return `${problem.name} could not be downloaded (${problem.reason}); check the connection and try again`;
    case 'unknown-data':
      return `there is no data set called "${problem.name}"; the built-in ones include mnist, mnist-test and bars-and-stripes-4`;
    case 'worker-died':
      return problem.outOfMemory
        ? 'the background worker stopped, most likely because memory ran out; close other programs, or use fewer hidden units, a smaller batch or less data'
        : `the background worker stopped (${problem.reason})`;
    case 'ambiguous-number':
      return `"${problem.typed}" could mean ${problem.readings.join(' or ')}; type the one that you mean`;
    case 'bad-changes':
      return `changes must look like 120:k=5,rate=0.05;300:k=1, not "${problem.value}"`;
    case 'unknown-parameter':
      return `this screen has no parameter called "${problem.name}"; it has ${problem.known.join(', ')}`;
    case 'bad-runs':
      return `runs must list two to four runs, like k=1;k=10;method=pcd,rate=0.05, not "${problem.value}"`;
    case 'seed-in-runs':
      return 'the compared runs share one seed; give seed beside runs, not inside it. A sweep tries several seeds';
    case 'too-many-models':
      return `Compare has room for ${problem.most} at a time; remove one first`;
    case 'too-many-checkpoints':
      return `a run's checkpoints may be up to ${problem.files} files, of ${problem.megabytes} MB in all; choose some of them`;
    case 'unnumbered-checkpoints':
      return 'the order of these checkpoints is not known; give each name a different number, as in epoch-12.npz';
    case 'unlike-model':
      return `"${problem.name}" is damaged, or is not a model of the same size as the others`;
    case 'bad-sweep':
      return `vary takes one setting other than seed, and up to 12 different values, like hidden=1,2,4,8, not "${problem.value}"`;
    case 'no-such-part':
      return `this screen has no part called "${problem.name}" to show`;
    case 'drawing-of-other-size':
      return `the link's "${problem.name}" was made for a model of another size, so it is not shown`;
    case 'not-safetensors':
      return 'this is not a model or a run: those are safetensors files, or else .npz or .mat files with weights and two lists of biases';
    case 'run-lacks-data':
      return `the run was trained on "${problem.name}", which is neither built in nor in the file`;
    case 'no-data-fits':
      return `the model has ${problem.visible} visible units, and no built-in set has rows of that length; load its data first, then open the model again`;
    case 'from-and-on':
      return 'from goes on with a model, and on adds a layer to one; give only one of them';
    case 'run-gone':
      return 'this run is no longer in this browser';
    case 'other-data':
      return `these are not the rows of "${problem.name}". It takes the same files, read with the same corrections, or a run file that holds them`;
    case 'other-model':
      return `"${problem.given}" is another model than the "${problem.name}" that is needed here`;
    case 'lesson-lacks':
      return `the lesson needs ${problem.names}, which this browser no longer has. Try the step that shows it, and give the file there`;
    case 'bad-backup':
      return `nothing was restored: "${problem.name}" ${BACKUP_FAULTS[problem.fault]}`;
    case 'needs-grey-files':
      return "this offline file has no room for MNIST's grey levels, which sampled pixels need; drop train-images-idx3-ubyte.gz and t10k-images-idx3-ubyte.gz on this page";
  }
}

export function problemError(problem: HostProblem): ProblemError {
  return Object.assign(new Error(printable(inEnglish(problem))), { problem });
}

export function hasProblem(error: unknown): error is ProblemError {
  return error instanceof Error && 'problem' in error;
}

export function workerDied(error: unknown): boolean {
  return hasProblem(error) && error.problem.code === 'worker-died';
}

export function wasOutOfMemory(error: unknown): boolean {
  return hasProblem(error) && 'outOfMemory' in error.problem && error.problem.outOfMemory === true;
}

/** Comlink passes on only an error's name, message and stack. */
export function carryProblemsBetweenThreads(): void {
  const standard = transferHandlers.get('throw');
  if (!standard) return;
  transferHandlers.set('throw', {
    ...standard,
    serialize(thrown) {
      const [wire, transfers] = standard.serialize(thrown) as [{ value: object }, Transferable[]];
      const { value } = thrown as { value: unknown };
      if (hasProblem(value)) Object.assign(wire.value, { problem: value.problem, message: printable(value.message) });
      return [wire, transfers];
    },
  });
}
