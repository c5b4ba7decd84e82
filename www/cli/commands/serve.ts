import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { checkValue } from '#engine';
import { DIST } from '../../engine/platforms/node.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { serveFolder } from '../static-files.ts';
import { print } from '../terminal.ts';

const USUAL_PORT = 8784;
const LOOPBACK = '127.0.0.1';

async function listen(server: Server, port: number, host: string): Promise<void> {
  server.listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw usageError(`cannot listen on ${host}:${port}: ${code === 'EADDRINUSE' ? 'the port is in use' : message}`);
  }
}

/** For "every address", the machine's own, with those that a room can reach first: a shared link starts with one. */
function urlsOf({ address, port }: AddressInfo): string[] {
  const reachable = (): string[] =>
    Object.values(networkInterfaces())
      .flatMap((list) => list ?? [])
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map((own) => own.address);
  const hosts = ['0.0.0.0', '::'].includes(address) ? [...reachable(), LOOPBACK] : [address];
  return hosts.map((host) => `http://${host.includes(':') ? `[${host}]` : host}:${port}/`);
}

function openInBrowser(url: string): void {
  const opener = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  // Where there is no desktop, the printed URL is enough.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}

export default defineCommand({
  usage: 'rbm-lab [--port N] [--host ADDRESS] [--no-open]',
  summary: 'Serve the page and print its URL.',
  flags: () => ({
    port: ['N', `The port; 0 takes any free one (${USUAL_PORT} if it is free).`],
    host: ['ADDRESS', `The address to listen on; 0.0.0.0 lets a classroom in (${LOOPBACK}).`],
    'no-open': [SWITCH, 'Do not open a browser.'],
  }),

  async run({ port, host = LOOPBACK, 'no-open': noOpen }) {
    // An empty host would mean every address.
    checkValue('host', host, { kind: 'name' });
    const server = createServer(await serveFolder(fileURLToPath(DIST)));
    if (port === undefined) {
      await listen(server, USUAL_PORT, host).catch(() => listen(server, 0, host));
    } else {
      await listen(server, Number(checkValue('port', port, { kind: 'whole', min: 0, max: 65535 })), host);
    }
    const urls = urlsOf(server.address() as AddressInfo);
    print(...urls.map((url, index) => `${index === 0 ? 'rbm-lab is at' : '           or'} ${url}`));
    if (!noOpen && urls[0]) openInBrowser(urls[0]);
  },
});
