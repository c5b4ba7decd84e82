import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Browser } from '@playwright/test';
import { findChrome, QUIET_CHROME_FLAGS } from '../scripts/browsers.ts';

/** Serves on a free port until this process ends, and gives the address. */
export async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChrome(), args: QUIET_CHROME_FLAGS });
}
