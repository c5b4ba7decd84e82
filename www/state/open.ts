// Makes a model file or a run file the session's run.
import { resolveSettings, type Settings } from '#engine';
import { isBuiltIn } from '../engine/datasets.ts';
import { forgetOwnData, isOwnData, keepOwnData, titleOf } from '../engine/own-data.ts';
import { isSavedFile, readSavedFile, type SavedFile } from '../engine/saved-file.ts';
import { isDrawing } from '../engine/import/drawing.ts';
import { keepText } from '../features/file/text.ts';
import { shellText } from '../ui/text/shell.ts';
import { goTo, route, scopeOf } from './link.ts';
import { notify, report } from './notices.ts';
import { isOfflineFile, supplyAssets } from '../app/offline-file.ts';
import { keepError } from '../engine/file-problems.ts';
import { sessionRun } from './session-run.ts';

const MNIST_PIXELS = 28 * 28;

/** Opens a model or a run, or gives the offline file MNIST's grey levels. False if the files are neither. */
export async function takeFiles(files: File[]): Promise<boolean> {
  const [first] = files;
  if (!first) return false;
  if (files.length === 1 && (await isSavedFile(first))) return openFile(first).then(() => true);
  const missing = isOfflineFile ? await supplyAssets(files) : undefined;
  if (!missing) return false;
  if (missing.length > 0) {
    notify({ tone: 'info', text: () => keepText.greyMissing(missing.join(', ')) });
  } else {
    const action = { label: () => keepText.useSampled, run: () => void useSampledPixels().catch(report) };
    notify({ tone: 'info', text: () => keepText.greyReady, action });
  }
  return true;
}

async function useSampledPixels(): Promise<void> {
  const session = await import('./session.ts');
  await session.applySettings({ data: 'mnist', binarize: 'sample' });
}

/** If the file is bad, this rejects and the present run stays. */
export async function openFile(file: File): Promise<void> {
  const saved = await readSavedFile(file);
  const settings = await openSaved(saved);
  if (!settings || saved.run) return;
  notify({ tone: 'info', text: () => keepText.openedModel(file.name, saved.visible, saved.hidden, settings.data) });
}

/** Gives the settings that the run began with, unless another run has taken its place meanwhile. */
export async function openSaved(from: SavedFile): Promise<Settings | undefined> {
  const settings = from.run?.settings ?? { ...settingsFitting(from.visible), hidden: from.hidden };
  const session = await import('./session.ts');
  const carried = keepCarriedData(from);
  const opened = await session
    .start({ settings: { ...settings, data: carried ?? settings.data }, changes: [], from })
    .catch((error: unknown) => {
      if (carried) forgetOwnData(carried);
      throw error;
    });
  if (!opened) return undefined;
  if (from.run?.mixedEngines) notify({ tone: 'info', text: () => shellText.otherEngine });
  if (scopeOf(route.value.screen) !== session.SCOPE) goTo('train');
  return settings;
}

/** Puts a run's data among the user's sets, for Reset and the other screens, under a name that no other set has. */
function keepCarriedData({ run, sources }: SavedFile): string | undefined {
  const name = run?.settings.data;
  if (!name || !sources || isDrawing(name)) return undefined;
  // The command line names a set by its path.
  const title = isOwnData(name) ? titleOf(name) : (name.split(/[\\/]/).findLast(Boolean) ?? name);
  return keepOwnData(title, { sources });
}

/** A model file does not name its data. The present set is used if it fits, and otherwise a built-in one that does. */
function settingsFitting(visible: number): Settings {
  const present = sessionRun.value;
  if (present?.data.summary.columns === visible) return present.settings.value;
  if (visible === MNIST_PIXELS) return resolveSettings({ data: 'mnist' });
  const data = [`bars-and-stripes-${Math.sqrt(visible)}`, `shifter-${(visible - 3) / 2}`].find(isBuiltIn);
  if (!data) throw keepError({ code: 'no-data-fits', visible });
  return resolveSettings({ data });
}
