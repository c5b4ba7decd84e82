import { scopeOf } from '../engine/link/scope.ts';
import type { Schema, Specs } from '../state/link/params.ts';

/** The tables of link parameters that hold on a screen, from every feature's `params.ts`. */
export function schemasOf(screen: string): Schema<Specs>[] {
  const files = import.meta.glob<Record<string, Partial<Schema<Specs>>>>('../features/*/params.ts', { eager: true });
  const exported = Object.values(files).flatMap((file) => Object.values(file));
  return exported.filter((each): each is Schema<Specs> => each.scope === scopeOf(screen));
}
