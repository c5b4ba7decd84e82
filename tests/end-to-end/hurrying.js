// The page goes slowly enough for people to follow. These make its clocks run fast, for tests that only want the end.
// Playwright's own clock cannot: it does not reach workers, and it jumps or runs at the true speed.

/** Training's slices shrink by the same factor, and must stay long enough to be worth starting. */
const FACTORS = { training: 4, page: 8 };

/** Runs in a page or in a worker. */
function quickenClock(factor) {
  const [now, start, wait] = [performance.now.bind(performance), performance.now(), setTimeout];
  performance.now = () => start + factor * (now() - start);
  if (globalThis.document) globalThis.setTimeout = (then, delay = 0, ...args) => wait(then, delay / factor, ...args);
}

/** Paced training goes faster, and the page looks at it as often as ever. Call before the page opens. */
export function hurryTraining(page) {
  page.on('worker', (worker) => {
    // The worker may have been ended already.
    worker.evaluate(`self.name === 'training' && (${quickenClock})(${FACTORS.training})`).catch(() => undefined);
  });
}

/** For Small models and Try it, which keep their own time. Call before the page opens. */
export function hurryPage(page) {
  return page.addInitScript(quickenClock, FACTORS.page);
}

/** Sixty frames a second would take a core from training, in a test that only waits for it. Call before the page opens. */
export function drawSeldom(page) {
  return page.addInitScript(() => {
    const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
    const frames = new Map();
    window.requestAnimationFrame = (draw) => {
      const timer = setTimeout(() => frames.set(timer, request(draw)), 300);
      return timer;
    };
    window.cancelAnimationFrame = (timer) => {
      clearTimeout(timer);
      cancel(frames.get(timer));
    };
  });
}

/**
 * A chart over a run has about thirty points, and on digits those take longer than the training does. With this the page
 * measures a few of them, and the present. Call before the page opens.
 */
export function measureSeldom(page) {
  return page.addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
    Object.defineProperty(MessageEvent.prototype, 'data', {
      get() {
        const data = get.call(this);
        if (data?.value?.waiting) data.value.waiting = data.value.waiting.filter((update) => update % 7 === 0);
        return data;
      },
    });
  });
}
