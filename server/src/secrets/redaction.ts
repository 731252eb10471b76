import { escapeMarkdown } from '../text/markdown';
import { HIDDEN, quote } from '../text/words';
import { holdsSecretData } from './secret-text';

const QUOTED = /"((?:[^"\\]|\\.)*)"/g;

export const SHORTEST_SECRET = 6;

/** Shorter texts are hidden only where they are quoted whole. */
const SHORTEST_WORD = 4;

/**
 * Whether a text is unlikely to turn up by chance, so that it can be hidden wherever it stands. A Secret also holds
 * words such as "admin" and "kube-system", which are hidden only where they come from it.
 */
export function isDistinctive(text: string): boolean {
  if (text.length < SHORTEST_SECRET || !/[\p{L}\d]/u.test(text)) return false;
  return /\d/.test(text) ? /\D/.test(text) || text.length >= 8 : text.length >= 24 || /[^\w\s./:=,"'-]/.test(text);
}

/** A text, and each of its lines. */
export function linesOf(text: string): string[] {
  return [...new Set([text, ...text.split('\n').map((line) => line.trim())])];
}

/** A text as it is, and as a message or a hover would spell it. */
export function spellingsOf(text: string): string[] {
  return [text, quote(text).slice(1, -1), escapeMarkdown(text)];
}

/** Hides each of the secrets where it is not part of a longer word. Give the longest first. */
export function hideTexts(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => {
    if (secret === '' || !rest.includes(secret)) return rest;
    const unquoted = rest.replaceAll(`"${secret}"`, HIDDEN);
    if (secret.length < SHORTEST_WORD || HIDDEN.includes(secret)) return unquoted;
    return unquoted.replaceAll(secret, (match, at: number) =>
      /[a-z\d]/i.test(unquoted.charAt(at - 1) + unquoted.charAt(at + match.length)) ? match : HIDDEN,
    );
  }, text);
}

/** A shorter start of a secret, such as "https://", may well be the start of something else. */
const SHORTEST_START = 9;

/** A long quote or message is cut, and may then end in the start of a secret. */
export function hideCutTexts(text: string, secrets: readonly string[]): string {
  if (!text.includes('…')) return text;
  // With the character itself in a pattern, V8 would hold the whole bundle at two bytes a character.
  return text.replace(/[^\u2026]*\u2026?/g, (part) => {
    const starts = (part.endsWith('…') ? secrets : []).flatMap((secret) => {
      const head = secret.slice(0, SHORTEST_START);
      let at = part.indexOf(head);
      while (at >= 0 && !secret.startsWith(part.slice(at, -1))) at = part.indexOf(head, at + 1);
      return at < 0 ? [] : at;
    });
    return starts.length > 0 ? `${part.slice(0, Math.min(...starts))}${HIDDEN}…` : part;
  });
}

export function hideQuoted(text: string): string {
  return text.replace(QUOTED, HIDDEN);
}

/** A whole manifest may be quoted, as the key of an instance is after `for_each = toset(documents)`. */
export function hideQuotedSecrets(text: string): string {
  if (!text.includes('Secret')) return text;
  return text.replace(QUOTED, (whole) => (holdsSecretData(whole) ? HIDDEN : whole));
}

/** Hides what a message took from some secret source text: a quoted part of it, or one of its unusual words. */
export function hideExcerpts(message: string, source: string): string {
  const withoutQuotes = message.replace(QUOTED, (whole, inner: string) => {
    const excerpt = inner.replace(/\u2026$/, '');
    const isTaken = source.includes(excerpt) || source.includes(excerpt.replace(/\\(.)/g, '$1'));
    return isTaken && /[\p{L}\d]/u.test(excerpt) ? HIDDEN : whole;
  });
  return withoutQuotes.replace(/[\w+/-]+/g, (word) => (isDistinctive(word) && source.includes(word) ? HIDDEN : word));
}

export function longestFirst(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort((a, b) => b.length - a.length);
}
