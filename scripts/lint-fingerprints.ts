import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import ts from 'typescript';

/**
 * For each file, a hash of `shared`, of the file, of all that it imports however indirectly, and of the declarations that
 * every file sees. Packages are left to `shared`. `read` gives undefined for a file that is not there.
 */
export function fingerprints(
  files: string[],
  shared: string,
  read: (file: string) => string | undefined,
): Map<string, string> {
  const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');
  const known = new Map<string, { hash: string; imports: string[]; isGlobal: boolean }>();
  const about = (file: string): { hash: string; imports: string[]; isGlobal: boolean } => {
    let facts = known.get(file);
    if (!facts) {
      const text = read(file);
      const isGlobal = file.endsWith('.d.ts') || /^declare (global|module)/m.test(text ?? '');
      known.set(file, (facts = { hash: hashOf([file, text]), imports: importsIn(file, text ?? ''), isGlobal }));
    }
    return facts;
  };

  const global = files.filter((file) => about(file).isGlobal);
  return new Map(
    files.map((file) => {
      const reached = new Set([file, ...global]);
      for (const each of reached) for (const imported of about(each).imports) reached.add(imported);
      return [file, hashOf([shared, ...[...reached].map((each) => about(each).hash)])];
    }),
  );
}

/** Every import in this project names its file in full. The types of a script may lie beside it. */
function importsIn(file: string, text: string): string[] {
  return ts.preProcessFile(text, true, true).importedFiles.flatMap(({ fileName }) => {
    const named = fileName.startsWith('.') ? posix.join(posix.dirname(file), fileName.replace(/\?.*/, '')) : undefined;
    const path = fileName === '#engine' ? 'build/engine/engine.js' : named;
    return path ? [path, path.replace(/\.js$/, '.d.ts')] : [];
  });
}
