// A browser profile that serves one test after another. A new profile would compile the page and its engine again for
// each of them, and that takes longer than most tests do.

const MODULES = ['engine', 'extras', 'import'];
/** The name of a page on another port that only holds the served page in a frame. */
export const STORES_NOTHING = '/host.html';

/** Runs in the page. V8 shares a module's machine code within a process, for as long as anything holds the module. */
async function holdModules(names) {
  const compile = async (name) => WebAssembly.compile(await (await fetch(`/assets/${name}.wasm`)).arrayBuffer());
  window.held = await Promise.all(names.map(compile));
}

/** Runs in the page. A database goes only once every tab has let go of it, so no late write can outlive this. */
async function emptyStorage() {
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
  }
}

export class WarmBrowser {
  /** Where tabs have been, other than on the served page. What they stored there cannot be emptied. */
  strayedTo = [];

  /** Chromium's `--process-per-site` puts every later tab in the process of the one that is opened here. */
  static async open(context, served) {
    const keeper = await context.newPage();
    await keeper.goto(`${served}page/math-font-licence.txt`);
    await keeper.evaluate(holdModules, MODULES);
    const warm = Object.assign(new WarmBrowser(), { context, keeper });
    context.on('request', (request) => {
      const isAway = !request.url().startsWith(served) && !request.url().endsWith(STORES_NOTHING);
      if (request.isNavigationRequest() && isAway) warm.strayedTo.push(request.url());
    });
    return warm;
  }

  async forgetTest() {
    for (const page of this.context.pages()) if (page !== this.keeper) await page.close();
    await Promise.all([this.keeper.evaluate(emptyStorage), this.context.clearPermissions()]);
  }
}
