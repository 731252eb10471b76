import SemVer from 'semver/classes/semver';
import { memoByText } from '../text/memo';
import type { Span } from '../text/span';
import type { ReleaseRange } from './types';

export interface Written {
  readonly text: string;
  readonly span?: Span | undefined;
}

/** What a root module says about one provider's version. The first that is present decides. */
export interface VersionEvidence {
  readonly configured?: string | undefined;
  readonly locked?: Written | undefined;
  readonly constraints: readonly Written[];
}

export type Coverage = 'all' | 'some' | 'none';

/** The releases of a provider that a root module may be run with. */
export class ProviderVersions {
  readonly source: 'settings' | 'lock' | 'constraints' | 'none';
  /** Ascending. Empty only when nothing is written about a provider whose releases are not known. */
  readonly candidates: readonly string[];
  /** What decided: the setting, the locked version or the constraints. */
  readonly written: readonly Written[];
  private readonly bounds: readonly Bound[];
  private readonly covered = new Map<ReleaseRange, Coverage>();

  constructor(
    readonly provider: string,
    readonly evidence: VersionEvidence,
    knownReleases: readonly string[],
  ) {
    const { configured, constraints } = evidence;
    // Terraform does not run with a locked version that the constraints exclude: the next init replaces it.
    const isStale = constraints.some(({ text }) => evidence.locked && satisfies(evidence.locked.text, text) === false);
    const locked = isStale ? undefined : evidence.locked;
    this.source = configured ? 'settings' : locked ? 'lock' : constraints.length > 0 ? 'constraints' : 'none';
    this.written = configured ? [{ text: configured }] : locked ? [locked] : constraints;
    const bounds = this.written.flatMap(({ text }) => parseConstraint(text) ?? []);
    this.bounds = bounds;
    const admitted = (releases: readonly string[]): string[] =>
      [...new Set(releases)].filter((release) => bounds.every((bound) => meets(release, bound)));
    // Where no known release will do, the lowest that the constraints allow stands for them all.
    const known = admitted(knownReleases);
    const allowed = known.length > 0 ? known : admitted(bounds.flatMap(lowestOf));
    this.candidates = allowed.length > 0 ? allowed.sort(compare) : knownReleases;
  }

  get newest(): string | undefined {
    return this.candidates.at(-1);
  }

  /** Whether the module may get this release, known or not. */
  allows(release: string): boolean {
    return this.bounds.every((bound) => meets(release, bound));
  }

  /** How many of the candidates lie in the range. An end of it that is newer than they are counts too, if allowed. */
  coverage(range: ReleaseRange): Coverage {
    let coverage = this.covered.get(range);
    if (!coverage) {
      const isLater = (end: string): boolean => compare(end, this.newest ?? end) > 0 && this.allows(end);
      const releases = [...this.candidates, ...[range.since, range.until].flatMap((end) => end ?? []).filter(isLater)];
      const inside = releases.filter((release) => inRange(release, range)).length;
      coverage = inside === 0 ? 'none' : inside === releases.length ? 'all' : 'some';
      this.covered.set(range, coverage);
    }
    return coverage;
  }

  /** The version and where it came from, as in "kubernetes 2.37.1 (from .terraform.lock.hcl)". */
  describe(): string {
    const text = [...new Set(this.written.map((written) => written.text.trim()))].join(', ');
    if (this.source === 'none') return `${this.provider} of any version (no lock file or constraint)`;
    const from = { settings: '.kubetf.json', lock: '.terraform.lock.hcl', constraints: 'the version constraint' };
    return `${this.provider} ${text} (from ${from[this.source]})`;
  }
}

const parsed = memoByText((release) => new SemVer(release));

function compare(a: string, b: string): number {
  return parsed(a).compare(parsed(b));
}

export function inRange(release: string, { since, until }: ReleaseRange): boolean {
  return (!since || compare(release, since) >= 0) && (!until || compare(release, until) < 0);
}

/** As in "from 2.2.0 and before 2.38.0". */
export function describeRange({ since, until }: ReleaseRange): string {
  return [since && `from ${since}`, until && `before ${until}`].filter(Boolean).join(' and ') || 'of every version';
}

/** Whether a release meets a constraint in Terraform's notation; undefined when the constraint cannot be read. */
export function satisfies(release: string, constraint: string): boolean | undefined {
  return testFor(constraint)(release);
}

const testFor = memoByText((constraint) =>
  memoByText((release) => {
    const version = parseConstraint(release)?.[0]?.version;
    return version === undefined ? undefined : parseConstraint(constraint)?.every((bound) => meets(version, bound));
  }),
);

interface Bound {
  readonly operator: string;
  readonly version: string;
}

const BOUND = /^(~>|>=|<=|!=|=|>|<|)\s*v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?(?:[-+][\w.+-]+)?$/;

/** A pre-release counts as the release that it leads to. */
function parseConstraint(text: string): Bound[] | undefined {
  const bounds: Bound[] = [];
  for (const part of text.split(',')) {
    const match = BOUND.exec(part.trim());
    if (!match) return undefined;
    const [major, minor, patch] = [Number(match[2]), Number(match[3] ?? 0), Number(match[4] ?? 0)];
    const version = `${major}.${minor}.${patch}`;
    if (match[1] === '~>') {
      const limit = match[4] === undefined ? `${major + 1}.0.0` : `${major}.${minor + 1}.0`;
      bounds.push({ operator: '>=', version }, { operator: '<', version: limit });
    } else bounds.push({ operator: match[1] || '=', version });
  }
  return bounds;
}

function meets(release: string, { operator, version }: Bound): boolean {
  const order = compare(release, version);
  if (operator === '!=') return order !== 0;
  return operator.includes(order === 0 ? '=' : order < 0 ? '<' : '>');
}

function lowestOf({ operator, version }: Bound): string[] {
  if (operator === '>') return [version.replace(/\d+$/, (patch) => String(Number(patch) + 1))];
  return operator === '=' || operator === '>=' ? [version] : [];
}
