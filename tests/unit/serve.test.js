// A browser keeps work for one port, so `rbm-lab` prefers the server that is there already.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listenAsUsual } from '../../www/cli/commands/serve.ts';
import { serveFolder, serverNameOf } from '../../www/cli/static-files.ts';

const LOOPBACK = '127.0.0.1';

function serverWith(listener) {
  const server = createServer(listener);
  onTestFinished(() => void server.close());
  return server;
}

/** Starts a second server on the port of the first. */
async function startBeside(listener) {
  const [first, second] = [serverWith(listener), serverWith()];
  await once(first.listen(0, LOOPBACK), 'listening');
  const { port } = first.address();
  const told = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => told.mockRestore());
  const [url] = await listenAsUsual(second, await serverNameOf('dist'), port, LOOPBACK);
  return { isSamePort: url === `http://${LOOPBACK}:${port}/`, listens: second.listening, said: told.mock.calls.join() };
}

test('the rbm-lab that has the usual port is opened, and no second one starts', async () => {
  const said = expect.stringContaining('already running');
  expect(await startBeside(await serveFolder('dist'))).toEqual({ isSamePort: true, listens: false, said });
});

test.each([
  ['nginx', 'is not free'],
  ['rbm-lab/0123', 'another build'],
])('if %s has it, another port is used, and the user is told what that means', async (Server, cause) => {
  const started = await startBeside((_, response) => response.writeHead(200, { Server }).end());
  expect(started).toEqual({ isSamePort: false, listens: true, said: expect.stringContaining(cause) });
});
