import { choice, MAX_SEED, text, toggle, whole, type Bound } from '../../state/link/params.ts';

/** The steps of the estimator's first rounds, which are the slider's stops. */
export const STOPS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];

export const Z_PARAMS = {
  scope: 'z',
  params: {
    model: choice(['pcd', 'pcd-16', 'ising', 'cd-16', 'tiny', 'train']),
    /** Without it, the screen tells its story. */
    steps: text('', { kind: 'choice', options: STOPS.map(String) }),
    search: { ...toggle(), fallback: true },
    example: whole(0, 0, 15),
    seed: whole(1, 0, MAX_SEED),
  },
};

export type ZParams = Bound<typeof Z_PARAMS.params>;
