import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { host } from '../host.ts';

// Unlike a Worker, a port in Node is an EventTarget, which is all that Comlink needs.
expose(host, parentPort as unknown as MessagePort);
