import { choice, decimal, MAX_SEED, text, whole, type Bound } from '../../state/link/params.ts';

export const PLAY_PARAMS = {
  scope: 'play',
  params: {
    view: choice(['draw', 'repair', 'dream', 'units', 'net']),
    model: choice(['pcd', 'cd', 'labels', 'deep', 'train']),
    example: whole(5, 0, 99),
    /** These three are set by hand, and packed. */
    drawing: text(''),
    brushed: text(''),
    switches: text(''),
    region: choice(['bottom', 'left', 'middle', 'scattered', 'none']),
    damage: choice(['erase', 'corrupt']),
    start: choice(['noise', 'data']),
    temperature: decimal(1, 0, 2),
    class: text(''),
    show: choice(['probabilities', 'samples']),
    seed: whole(1, 0, MAX_SEED),
  },
};

export type PlayParams = Bound<typeof PLAY_PARAMS.params>;
