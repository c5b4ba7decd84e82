// Files and folders by their paths, in Node.
import { problemError } from '../problems.ts';
import { fromBytes, nodeFs, type OwnFile } from './own-file.ts';
import { ownDataError } from './problems.ts';

export async function filesAtPath(path: string): Promise<OwnFile[]> {
  if (!nodeFs?.existsSync(path)) throw problemError({ code: 'unknown-data', name: path });
  const paths = process.getBuiltinModule('node:path');
  const name = paths.basename(paths.resolve(path));
  try {
    // A pipe can be read only once, and the readers go through a file twice.
    if (nodeFs.statSync(path).isFIFO()) return [fromBytes(name, await nodeFs.promises.readFile(path))];
    return await walk(paths.resolve(path), name, []);
  } catch (error) {
    throw ownDataError({ code: 'cannot-open', name: path, reason: (error as Error).message });
  }
}

/** Follows links, but never back into a folder above. */
async function walk(path: string, name: string, above: string[]): Promise<OwnFile[]> {
  const { stat, realpath, readdir } = nodeFs.promises;
  const found = await stat(path);
  if (!found.isDirectory()) return found.isFile() ? [{ name, size: found.size, contents: path }] : [];
  const folder = await realpath(path);
  if (above.includes(folder)) return [];
  const children = (await readdir(path)).filter((child) => !child.startsWith('.'));
  const inside = children.map((child) => walk(`${path}/${child}`, `${name}/${child}`, [...above, folder]));
  return (await Promise.all(inside)).flat();
}
