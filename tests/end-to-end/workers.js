// Lets a test end the page's workers, as a crash in one would. Each is named after its service.
import { expect } from './fixtures.js';

/** Call before the page opens. */
export function watchWorkers(page) {
  return page.addInitScript(() => {
    window.liveWorkers = new Map();
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        window.liveWorkers.set(this, options.name);
      }
      postMessage(...message) {
        if (!window.deafWorkers?.includes(window.liveWorkers.get(this))) super.postMessage(...message);
      }
      terminate() {
        window.liveWorkers.delete(this);
        super.terminate();
      }
    };
    window.killWorker = (worker) => {
      worker.terminate();
      worker.dispatchEvent(new ErrorEvent('error', { message: 'killed' }));
    };
  });
}

/** From now on, the workers of that service hear nothing. */
export function deafen(page, service) {
  return page.evaluate((name) => void (window.deafWorkers = [name]), service);
}

export function untilAlive(page, service) {
  return page.waitForFunction((wanted) => [...window.liveWorkers.values()].includes(wanted), service);
}

/** Waits for a worker of that service, and kills the newest. */
export async function kill(page, service) {
  await page.waitForFunction((wanted) => {
    const [worker] = [...window.liveWorkers].findLast(([, name]) => name === wanted) ?? [];
    if (worker) window.killWorker(worker);
    return Boolean(worker);
  }, service);
}

export async function recover(page, message = 'The background worker stopped (killed).', button = 'Recover') {
  const notice = page.locator('.notices [role=alert]');
  await expect(notice).toContainText(message);
  await notice.getByRole('button', { name: button }).click();
}
