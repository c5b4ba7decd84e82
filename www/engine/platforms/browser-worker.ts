import { expose } from 'comlink';
import { host } from '../host.ts';

expose(host);
