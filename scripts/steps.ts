// Says what a long script is doing. Steps may overlap, so each line is whole and carries the time since the start.

const REMINDER_MILLISECONDS = 20_000;
const running = new Set<string>();

/** It never keeps the script alive, and every printed line starts its wait anew. */
const reminder = setInterval(() => {
  if (running.size > 0) say(`  still going: ${[...running].join('; ')}`);
}, REMINDER_MILLISECONDS).unref();

export function say(message: string): void {
  const seconds = Math.round(process.uptime());
  console.log(`[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}] ${message}`);
  reminder.refresh();
}

export async function step<T>(title: string, work: () => Promise<T>): Promise<T> {
  say(title);
  running.add(title);
  try {
    return await work();
  } finally {
    running.delete(title);
  }
}
