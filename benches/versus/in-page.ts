// Bundled, and loaded by the pages in which contestants run.
import type * as Api from '../../www/api/index.ts';
import type { Player, ReadFile } from './contestant.ts';
import { rbmLab } from './rbm-lab.ts';
import { tensorFlow } from './tensorflow.ts';

const read: ReadFile = async (name) => new Uint8Array(await (await fetch(`/bench/${name}`)).arrayBuffer());

export async function startRbmLab(about: string): Promise<Player> {
  const api = (await import(/* @vite-ignore */ new URL('/api/browser.js', location.href).href)) as typeof Api;
  return rbmLab(api, read, about);
}

export function startTensorFlow(): Promise<Player> {
  return tensorFlow(read);
}
