// How a component reaches the page that it is part of.
import { createContext, type ComponentType } from 'preact';
import { useContext } from 'preact/hooks';
import type { PublicAddress } from '../engine/link/public-address.ts';
import type { Focus } from '../state/focus.ts';
import type { Download } from '../state/keeping/exports.ts';
import type { WrittenLesson } from '../state/lessons/lesson.ts';
import type { Bound, Schema, Specs } from '../state/link/params.ts';
import { DISPLAY_PARAMS, type Page } from '../state/page.ts';
import type { Workspace } from '../state/workspace.ts';

/** What only `app/` can do. */
export interface Shell {
  Screen: ComponentType<{ name: string }>;
  download: (file: Download) => void;
  /** Does with chosen files what a drop does. */
  takeFiles: (files: File[]) => Promise<void>;
  savePicture: (panel: HTMLElement) => Promise<void>;
  /** Opens the dialog that records a panel as a GIF. */
  record: (panel: HTMLElement) => void;
  /** The offline file, with a lesson that it opens at. */
  bakeLesson: (lesson: WrittenLesson) => Promise<Blob>;
  /** What a link to this page begins with. */
  address: PublicAddress;
  /** False if the browser refuses. The field's text is then left selected. */
  copy: (field: HTMLElement) => Promise<boolean>;
}

export interface Surroundings {
  page: Page;
  /** The page's own, except inside a lesson's step. */
  workspace: Workspace;
  shell: Shell;
}

export const SurroundingsContext = createContext<Surroundings | undefined>(undefined);

export const useSurroundings = (): Surroundings => useContext(SurroundingsContext) as Surroundings;
export const usePage = (): Page => useSurroundings().page;
export const useWorkspace = (): Workspace => useSurroundings().workspace;
export const useFocus = (): Focus => usePage().focus;
export const usePresenting = (): boolean => usePage().workspace.params(DISPLAY_PARAMS).present.value;
export const useReport = (): ((error: unknown) => void) => usePage().notices.report;
export const useParams = <S extends Specs>(schema: Schema<S>): Bound<S> => useWorkspace().params(schema);
