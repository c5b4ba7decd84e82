// Comlink ships these types, but under a name that TypeScript does not pair with the .mjs file.
declare module 'comlink/dist/esm/node-adapter.mjs' {
  export default function nodeEndpoint(worker: import('node:worker_threads').Worker): import('comlink').Endpoint;
}
