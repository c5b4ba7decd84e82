import { choice } from '../../state/link/params.ts';

export const VIEW = {
  scope: 'compare',
  prefix: 'view.',
  params: { chart: choice(['reconstruction', 'kl', 'gap']), axis: choice(['log', 'linear']) },
};
