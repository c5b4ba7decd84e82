#!/usr/bin/env node
import { existsSync } from 'node:fs';

const program = new URL('../dist/api/cli.js', import.meta.url);
if (existsSync(program)) {
  const { runAsProgram } = await import(program.href);
  await runAsProgram();
} else {
  console.error('rbm-lab: not built yet; run "npm run build" in its folder');
  process.exitCode = 1;
}
