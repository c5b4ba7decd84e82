// The page goes slowly enough for people to follow, and draws and measures all the way. These spare a test that work when
// it only wants the end. Playwright's own clock cannot: it does not reach workers, and it jumps or runs at the true speed.

/** Runs in the page. */
function dropPace() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const [method, args] = message.argumentList ?? [];
    if (['train', 'setPace'].includes(method?.value)) args.value[0] = 'max';
    postMessage.call(this, message, ...rest);
  };
}

/** Training goes as fast as it can, whatever its pace. Call before the page opens. */
export function hurryTraining(page) {
  return page.addInitScript(dropPace);
}

/**
 * Small models, Finding Z and Try it keep their own time, and a `fast` clock takes them to their ends sooner. A training
 * run is measured by the page's clock, so a `slow` one spares it most of its readings. Timers are never slowed.
 */
const CLOCK_SPEEDS = { fast: 8, slow: 0.02 };

/** Runs in the page. */
function changeClock(speed) {
  const [now, wait] = [performance.now.bind(performance), setTimeout];
  let [since, shown] = [now(), now()];
  performance.now = () => shown + speed * (now() - since);
  window.setTimeout = (then, delay = 0, ...args) => wait(then, delay / Math.max(1, speed), ...args);
  window.setClockSpeed = (next) => void ([shown, since, speed] = [performance.now(), now(), next]);
}

/** Call before the page opens. What it gives changes the clock again. */
export async function useClock(page, first) {
  await page.addInitScript(changeClock, CLOCK_SPEEDS[first]);
  return (next) => page.evaluate((speed) => window.setClockSpeed(speed), CLOCK_SPEEDS[next]);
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
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('*, ::before, ::after { animation: none !important; transition: none !important }');
    document.adoptedStyleSheets.push(sheet);
  });
}

/** Runs in the page. */
function editAnswers(edit) {
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
  Object.defineProperty(MessageEvent.prototype, 'data', {
    get() {
      const data = get.call(this);
      if (data?.value) edit(data.value);
      return data;
    },
  });
}

/** A script for the page, after which `edit` gets to change each answer from a worker. */
const editing = (edit) => `(${editAnswers})(${edit})`;

/**
 * A chart over a run has about thirty points, and those take longer than the training does. After this script the page
 * measures a few of them, and the present.
 */
export const MEASURE_SELDOM = editing((answer) => {
  if (answer.waiting) answer.waiting = answer.waiting.filter((update) => update % 7 === 0);
});

/** Doubts are shown once an estimate has spent its budget, which takes minutes. After this script every estimate says that it has. */
export const END_ESTIMATES_EARLY = editing(({ found }) => {
  if (found?.annealing?.status === 'unfinished') found.annealing.status = 'budget-spent';
});
