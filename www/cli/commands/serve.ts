import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { checkValue } from '#engine';
import { DIST } from '../../engine/platforms/node.ts';
import { defineCommand, SWITCH, usageError } from '../command.ts';
import { serveFolder, serverNameOf } from '../static-files.ts';
import { print, tell } from '../terminal.ts';

const USUAL_PORT = 8784;
const LOOPBACK = '127.0.0.1';
/** A program that is no web server may never answer. */
const PATIENCE_MILLISECONDS = 5000;

async function listen(server: Server, port: number, host: string): Promise<void> {
  server.listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const isInUse = code === 'EADDRINUSE';
    const cause = isInUse ? 'the port is in use' : message;
    throw Object.assign(usageError(`cannot listen on ${host}:${port}: ${cause}`), { isInUse });
  }
}

/** For "every address", the machine's own, with those that a room can reach first: a shared link starts with one. */
function urlsOf({ address, port }: Pick<AddressInfo, 'address' | 'port'>): string[] {
  const reachable = (): string[] =>
    Object.values(networkInterfaces())
      .flatMap((list) => list ?? [])
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map((own) => own.address);
  const hosts = ['0.0.0.0', '::'].includes(address) ? [...reachable(), LOOPBACK] : [address];
  return hosts.map((host) => `http://${host.includes(':') ? `[${host}]` : host}:${port}/`);
}

/** What the server at `url` calls itself, if it says. */
async function serverNameAt(url: string): Promise<string | undefined> {
  const asking = request(url, { method: 'HEAD', agent: false, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  try {
    const [answer] = (await once(asking.end(), 'response')) as [IncomingMessage];
    return answer.resume().headers.server?.toString();
  } catch {
    return undefined;
  }
}

/**
 * Gives the page's URLs. A browser keeps runs and lessons for one port, and shows none of them on another. So if the same
 * build already serves the usual port, `server` is not started.
 */
export async function listenAsUsual(server: Server, name: string, port: number, host: string): Promise<string[]> {
  try {
    await listen(server, port, host);
  } catch (error) {
    const urls = urlsOf({ address: host, port });
    const other = (error as { isInUse: boolean }).isInUse ? await serverNameAt(urls[0] ?? '') : undefined;
    if (other === name) {
      tell(`already running on port ${port}, so no second server is started`);
      return urls;
    }
    await listen(server, 0, host);
    const cause = other?.startsWith('rbm-lab/') ? 'is served by another build of rbm-lab' : 'is not free';
    tell(`port ${port} ${cause}. What a browser has kept at that port shows only there; File → Back up moves it`);
  }
  return urlsOf(server.address() as AddressInfo);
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
    const folder = fileURLToPath(DIST);
    const server = createServer(await serveFolder(folder));
    if (port !== undefined)
      await listen(server, Number(checkValue('port', port, { kind: 'whole', min: 0, max: 65535 })), host);
    const urls = server.listening
      ? urlsOf(server.address() as AddressInfo)
      : await listenAsUsual(server, await serverNameOf(folder), USUAL_PORT, host);
    print(...urls.map((url, index) => `${index === 0 ? 'rbm-lab is at' : '           or'} ${url}`));
    if (!noOpen && urls[0]) openInBrowser(urls[0]);
  },
});
