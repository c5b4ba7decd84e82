import { choice } from '../../state/link/params.ts';

export const VIEW = { scope: 'sweep', prefix: 'view.', params: { measure: choice(['kl', 'likelihood', 'held-out']) } };
