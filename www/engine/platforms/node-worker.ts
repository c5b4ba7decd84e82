import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { Host } from '../host.ts';

// Unlike a Worker, a port in Node is an EventTarget, which is all that Comlink needs.
expose(new Host(), parentPort as unknown as MessagePort);
