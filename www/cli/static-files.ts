import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { loadOnce } from '../engine/assets.ts';

/** Everything else is already compressed, or is data. */
const COMPRESSIBLE_TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** What a server of this folder calls itself. The page names its files by their contents, so each build has its own name. */
export async function serverNameOf(folder: string): Promise<string> {
  const page = await readFile(join(folder, 'index.html'));
  return `rbm-lab/${createHash('sha256').update(page).digest('hex').slice(0, 12)}`;
}

/** A request is only ever looked up in the folder's own listing, so no path can lead outside it. */
export async function serveFolder(folder: string): Promise<RequestListener> {
  const files = new Map([['/', join(folder, 'index.html')]]);
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(`/${relative(folder, path).replaceAll(sep, '/')}`, path);
  }
  const serverName = await serverNameOf(folder);
  const readCompressed = loadOnce(async (path) => promisify(gzip)(await readFile(path)));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return void response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    }
    const path = files.get(request.url?.split('?')[0] ?? '');
    if (!path) return void response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found');
    const type = COMPRESSIBLE_TYPES[extname(path)];
    const compress = type !== undefined && /\bgzip\b/.test(String(request.headers['accept-encoding']));
    const compressed = compress ? await readCompressed(path) : undefined;
    response.writeHead(200, {
      Server: serverName,
      'Content-Type': type ?? 'application/octet-stream',
      'Content-Length': compressed?.length ?? (await stat(path)).size,
      // Every other URL holds a fingerprint of its content.
      'Cache-Control': /^\/page\/|\?v=/.test(request.url ?? '') ? 'max-age=31536000, immutable' : 'no-cache',
      Vary: 'Accept-Encoding',
      // To a sandboxed frame, even its own files are another origin's. None of them is private.
      'Access-Control-Allow-Origin': '*',
      ...(compress && { 'Content-Encoding': 'gzip' }),
    });
    // The data is too large to hold a copy of it for each student in a room.
    if (compressed || request.method === 'HEAD') response.end(compressed);
    else await pipeline(createReadStream(path), response);
  }

  return (request, response) =>
    void answer(request, response).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(500).end(),
    );
}
