// The page's address as others may see it. Every link that leaves the page starts with this.

export const OFFLINE_FILE = 'rbm-lab.html';

/**
 * A host's query may hold a password, as Jupyter's `token` does, so only these pairs are passed on. Moodle, Dropbox and
 * others need them to show a file in place of downloading it.
 */
const HARMLESS_PAIR = /^(forcedownload|download|dl|raw|inline)=(0|1|true|false)$/;
/** Java servers write the session into the path: /page.html;jsessionid=1A2B. */
const PATH_PARAMETER = /;[^/;=]+=[^/;]*/g;

export interface PublicAddress {
  /** A link, up to its #. */
  base: string;
  /** If not, the page is a file on a disk, and `base` is only that file's name. */
  isHosted: boolean;
  /** Whether something was left out that the host may have asked for. */
  isTrimmed: boolean;
}

export function publicAddress(href: string): PublicAddress {
  const { protocol, origin, username, password, pathname, search } = new URL(href);
  if (protocol !== 'http:' && protocol !== 'https:') {
    // The folders would give away the user's name. A frame that was given the page as `srcdoc` has no file's name at all.
    const name = protocol === 'file:' ? pathname.split('/').at(-1) : undefined;
    return { base: name?.replaceAll(':', '%3A') ?? OFFLINE_FILE, isHosted: false, isTrimmed: false };
  }
  const pairs = search.slice(1).split('&');
  const query = pairs.filter((pair) => HARMLESS_PAIR.test(pair)).join('&');
  const base = `${origin}${pathname.replace(PATH_PARAMETER, '')}${query && `?${query}`}`;
  return { base, isHosted: true, isTrimmed: username + password !== '' || base !== origin + pathname + search };
}
