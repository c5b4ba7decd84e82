export type KeepProblem =
  | { code: 'not-safetensors' }
  | { code: 'run-lacks-data'; name: string }
  | { code: 'no-data-fits'; visible: number }
  | { code: 'needs-grey-files' };

function inEnglish(problem: KeepProblem): string {
  switch (problem.code) {
    case 'not-safetensors':
      return 'this is not a model or a run: those are safetensors files';
    case 'run-lacks-data':
      return `the run was trained on "${problem.name}", which is neither built in nor in the file`;
    case 'no-data-fits':
      return `the model has ${problem.visible} visible units, and no built-in set has rows of that length; load its data first, then open the model again`;
    case 'needs-grey-files':
      return "this offline file has no room for MNIST's grey levels, which sampled pixels need; drop train-images-idx3-ubyte.gz and t10k-images-idx3-ubyte.gz on this page";
  }
}

export function keepError(problem: KeepProblem): Error {
  return Object.assign(new Error(inEnglish(problem)), { problem });
}
