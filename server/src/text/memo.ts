/** Something that keeps the answers to `memo` functions, which then go when it goes. */
export interface Remembering {
  readonly answers: Map<unknown, unknown>;
}

/**
 * Makes a function compute its answer once for each subject. A WeakMap would do the same, but V8 frees what those hold
 * only in a full collection, so that the tree and the values of every keystroke would pile up.
 */
export function memo<Subject extends Remembering, T>(compute: (subject: Subject) => T): (subject: Subject) => T {
  return (subject) => {
    const { answers } = subject;
    const known = answers.get(compute);
    if (known !== undefined || answers.has(compute)) return known as T;
    const answer = compute(subject);
    answers.set(compute, answer);
    return answer;
  };
}

const MOST_TEXTS = 10_000;

/** For a function of short texts that come up again and again. It forgets all when it has seen too many. */
export function memoByText<T>(compute: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    const known = answers.get(text);
    if (known !== undefined || answers.has(text)) return known as T;
    if (answers.size >= MOST_TEXTS) answers.clear();
    const key = interned(text);
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

/** V8's own copy of a text, which compares at once and does not keep alive the file that it was cut from. */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
