// A copy of the offline file into which `show`, in course/rbm_lab.py, has written a model and its data.
import type { Corrections } from '../engine/import/corrections.ts';
import { fromBlob } from '../engine/import/own-file.ts';
import { readFiles } from '../engine/import/reader.ts';
import { escaped } from '../engine/link/attachment-names.ts';
import { readAnyModel } from '../engine/saved-file.ts';
import type { Page } from '../state/page.ts';

/** The id of the element that holds it, as JSON. */
export const SETUP_HOLDER = 'baked-setup';

/** Files are .npz, in base 64. */
export interface BakedSetup {
  link: string;
  model: string;
  /** A string names a built-in set. */
  data: string | { file: string; corrections: Corrections };
}

export function bakedSetup(): BakedSetup | undefined {
  const text = document.getElementById(SETUP_HOLDER)?.textContent;
  return text ? (JSON.parse(text) as BakedSetup) : undefined;
}

export async function fromBase64(text: string): Promise<Blob> {
  return (await fetch(`data:;base64,${text}`)).blob();
}

/** Makes it the model of every screen that can show one, unless the page was opened at an address of its own. */
export async function openBakedSetup(
  setup: BakedSetup,
  { shelf, workspace }: Page,
  hasAddress: boolean,
): Promise<void> {
  const from = await shelf.addModel('model', await readAnyModel(await fromBase64(setup.model), {}));
  let { data } = setup;
  if (typeof data !== 'string') {
    const files = [fromBlob(await fromBase64(data.file), 'rows.npz')];
    data = await shelf.addSet('rows', await readFiles(files, { corrections: data.corrections, withGrey: false }));
  }
  if (hasAddress) return;
  const usual = {
    train: { data, from },
    z: { model: 'train' },
    play: { model: 'train' },
    compare: { data, runs: `from=${escaped(from)}` },
  };
  for (const [scope, params] of Object.entries(usual))
    workspace.link.open(scope, { ...params, ...workspace.link.paramsOf(scope) });
}
