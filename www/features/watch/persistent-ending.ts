// The story's second part. CD leaves a model whose dreams are scraps, and training on by PCD turns them into digits.
import { resolveSettings, type Settings } from '#engine';
import { areSame } from '../../engine/schedule.ts';
import { isDigits } from './text.ts';

const UPDATES = 6000;

/** The changes that take a run on by PCD from that update. The fading rate lets the classes even out. */
export function pcdFrom(update: number, { data, rate, sampler }: Settings): Partial<Settings> {
  const pcd = { method: 'pcd', k: 10, fadeFrom: update, fadeTo: update + UPDATES } as const;
  // The chains of a small set mix too slowly to keep up with the rate that digits can take.
  if (!isDigits(data)) return { ...pcd, rate: Math.min(0.05, rate) };
  const precision = sampler === 'block' ? 'int16' : 'float32';
  return { ...pcd, rate: Math.min(0.2, 2 * rate), weightDecay: 0.0002, precision };
}

/** Whether these are the settings of the default run at that update, before or after the change, with any seed. */
export function isDefaultStory(update: number, settings: Settings): boolean {
  const usual = resolveSettings({ seed: settings.seed });
  return areSame(usual, settings) || areSame({ ...usual, ...pcdFrom(update, usual) }, settings);
}
