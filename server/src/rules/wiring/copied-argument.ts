import { isNearMiss } from '../../text/near-miss';
import { textOf } from '../../text/span';
import type { Rule } from '../rule';
import { type Argument, type Files, filesOf, type Group, groupsOf, stemsOf } from './support/groups';
import { BY_REFERENCES, mentions, readInsteadFix, wordsOf } from './support/names';
import { isRead, type Read, stemOf } from './support/reads';

const release = (name: string, timeout: string): string => `output "${name}" {
  value = {
    name    = try(var.${name}.name, "${name}")
    chart   = try(var.${name}.chart, "${name}")
    version = try(var.${name}.version, null)
    wait    = try(var.${name}.wait, true)
    timeout = try(var.${timeout}.timeout, 300)
  }
}
`;

const example = (timeout: string): string => `variable "keda" {
  default = {}
}

variable "velero" {
  default = { timeout = 600 }
}

${release('keda', 'keda')}
${release('velero', timeout)}`;

const FEWEST_NEIGHBOURS = 4;

export const copiedArgument: Rule = {
  id: 'copied-argument',
  severity: 'warning',
  doc: {
    summary: 'Among arguments that each read their own name from one object, one reads what its original did.',
    why: 'A line or a block was copied and not fully adapted, so the setting of that name is never read. The argument still reads the object of the block that it was copied from, or the key of the line beside it, or a misspelling of its name. At least four neighbours must show the pattern, and nothing else in the module may read the setting.',
    bad: example('keda'),
    good: example('velero'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: BY_REFERENCES,
  },
  *check(model) {
    for (const files of filesOf(model)) {
      for (const group of groupsOf(files, FEWEST_NEIGHBOURS + 1)) {
        for (const [stem, neighbours] of group.namesakes) {
          if (neighbours.length < FEWEST_NEIGHBOURS || !isObject(stem)) continue;
          for (const member of group.members) {
            const meant = stem + member.name;
            if (neighbours.includes(member) || isRead(files, meant)) continue;
            const read = fromOtherObject(member, stem, group, files) ?? ofOtherKey(member, stem, neighbours);
            if (!read) continue;
            yield {
              at: read.span,
              message: `Nothing reads ${meant}: this takes ${read.path}, while ${neighbours.length} arguments beside it read their own names from ${stem.slice(0, -1)}.`,
              fixes: () => [readInsteadFix(read, meant)],
            };
          }
        }
      }
    }
  },
};

/** A variable or a local that does not exist cannot be meant. */
function isObject(stem: string): boolean {
  return /^(?:var|local)\.[^.]+\.|\.value\./.test(stem) && stem.endsWith('.');
}

/** What one thing often shares with another. */
const SHARED = /(?:^|_)(?:namespace|tags|labels|region|location|enabled|version|repository)$/;

function fromOtherObject(member: Argument, stem: string, group: Group, files: Files): Read | undefined {
  if (SHARED.test(member.name) || member.reads.some(({ path }) => path.startsWith(stem))) return undefined;
  return member.reads.find(({ path }) => {
    const other = stemOf(path, member.name);
    if (!other || group.namesakes.get(other)?.length !== 1 || other.split('.')[0] !== stem.split('.')[0]) return false;
    return groupsOf(files, FEWEST_NEIGHBOURS).some(({ namesakes }) => {
      const originals = namesakes.get(other) ?? [];
      const names = new Set(originals.map(({ name }) => name));
      const shared = group.namesakes.get(stem)?.filter(({ name }) => names.has(name)) ?? [];
      return isObject(other) && names.has(member.name) && shared.length >= FEWEST_NEIGHBOURS;
    });
  });
}

function ofOtherKey(member: Argument, stem: string, neighbours: readonly Argument[]): Read | undefined {
  return member.reads.find(({ path }) => {
    const key = path.startsWith(stem) ? path.slice(stem.length) : '';
    if (!/^[\w-]+$/.test(key) || mentions(member.name, key) || mentions(key, member.name)) return false;
    if (isMisspelling(key, member.name)) return true;
    const original = neighbours.find(({ name }) => name === key);
    // One half of the line was adapted: `b = try(each.value.b, var.defaults.a)`.
    const isHalfAdapted = original && [...stemsOf(member)].some((each) => stemsOf(original).has(each));
    return isHalfAdapted || (original && isTried(member) && textOf(original.value.span) === textOf(member.value.span));
  });
}

/** Another ending, or another way to join the words, is a choice. */
function isMisspelling(key: string, name: string): boolean {
  const bare = (each: string): string =>
    wordsOf(each)
      .map((word) => word.replace(/(?:ies|e?[sd]|[ey])$/, ''))
      .join('');
  return bare(key) !== bare(name) && wordsOf(key).join('') !== wordsOf(name).join('') && isNearMiss(key, name);
}

/** With a fallback, a wrong key draws no error. */
function isTried({ value }: Argument): boolean {
  return value.kind === 'call' && /^(?:try|lookup)$/.test(value.name.text);
}
