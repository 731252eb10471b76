import { posix } from 'node:path';

// The core's paths are absolute and use forward slashes on every system: /repo/main.tf, c:/repo/main.tf or
// //server/share/main.tf. The host converts at the edge.

export function isAbsolute(path: string): boolean {
  return /^([a-zA-Z]:)?\//.test(path);
}

/** A step that is empty, `.` or `..`. */
const NEEDS_NORMALIZING = /(?:^|\/)\.{1,2}(?:\/|$)|\/(?:\/|$)/;

export function resolvePath(directory: string, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  const whole = isAbsolute(slashed) ? slashed : `${directory.replace(/\/$/, '')}/${slashed}`;
  if (!NEEDS_NORMALIZING.test(whole)) return whole;
  const root = /^([a-zA-Z]:|\/(?=\/))?/.exec(whole)?.[0] ?? '';
  return root + posix.normalize(whole.slice(root.length)).replace(/(.)\/$/, '$1');
}

/** The parent directory. A root is its own parent. */
export function directoryOf(path: string): string {
  const parent = posix.dirname(path);
  return /^[a-zA-Z]:$/.test(parent) ? `${parent}/` : parent === '.' ? path : parent;
}

export function baseName(path: string): string {
  return posix.basename(path);
}

export function relativePath(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`);
}

/** Whether the path is the directory or lies below it. */
export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`);
}

/** The directory itself, then each parent up to the root. */
export function* ancestors(directory: string): Iterable<string> {
  for (let current = directory; ; current = directoryOf(current)) {
    yield current;
    if (directoryOf(current) === current) return;
  }
}
