import type { Settings, Stretch } from '#engine';
import type { SavedFile } from '../engine/saved-file.ts';
import { startTraining, type Training } from '../engine/training.ts';
import { differences } from './plan.ts';

export function settingsAfter(schedule: Stretch[], updates: number): Settings {
  return (schedule.findLast(({ from }) => from <= updates) as Stretch).settings;
}

/** A new worker that follows `schedule`. It begins at the file's update, unless the run has branched off before that. */
export async function restoreTraining(schedule: Stretch[], file: SavedFile | undefined): Promise<Training> {
  const training = await startTraining(settingsAfter(schedule, 0), true, file);
  const { service, ask } = training;
  try {
    const [saved, { updates }] = await Promise.all([ask('schedule'), service.progress()]);
    const starts = [...new Set([...saved, ...schedule].map(({ from }) => from))].sort((a, b) => a - b);
    const fork = starts.find(
      (at) => Object.keys(differences(settingsAfter(saved, at), settingsAfter(schedule, at))).length > 0,
    );
    if (fork === undefined) return training;
    if (fork < updates) await ask('approach', fork);
    for (const at of starts.filter((start) => start >= fork)) await ask('changeAfter', at, settingsAfter(schedule, at));
    return training;
  } catch (error) {
    service.stop();
    throw error;
  }
}
