import { choice } from '../../state/link/params.ts';

export const VIEW = {
  scope: 'train',
  prefix: 'view.',
  params: {
    fantasy: choice(['samples', 'probabilities']),
    axis: choice(['log', 'linear']),
    divergences: choice(['kl', 'against-k', 'evaluation']),
    /** `auto` is the first that the run has. */
    energies: choice(['auto', 'accuracy', 'likelihood', 'free-energy', 'gap', 'reconstruction']),
  },
};
