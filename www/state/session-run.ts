import { signal } from '@preact/signals';
import type { Run } from './run.ts';

/** The run of the Train screen, for what must not start one. Importing state/session.ts does. */
export const sessionRun = signal<Run>();
