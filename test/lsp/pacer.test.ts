import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacer } from '../../server/src/lsp/pacer';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function resting() {
  const done: string[] = [];
  const pacer = new Pacer((error) => done.push(String(error)));
  function* steps(name: string) {
    done.push(`${name} begins`);
    yield 250;
    done.push(`${name} ends`);
  }
  return { done, start: (name: string) => pacer.start(steps(name)) };
}

test('work goes on after the rest that it asks for', () => {
  const { done, start } = resting();
  start('a');
  vi.advanceTimersByTime(200);
  expect(done).toEqual(['a begins']);
  vi.advanceTimersByTime(100);
  expect(done).toEqual(['a begins', 'a ends']);
});

test('new work drops the work that rests, and takes its own rest in full', () => {
  const { done, start } = resting();
  start('a');
  vi.advanceTimersByTime(200);
  start('b');
  vi.advanceTimersByTime(200);
  expect(done).toEqual(['a begins', 'b begins']);
  vi.advanceTimersByTime(100);
  expect(done).toEqual(['a begins', 'b begins', 'b ends']);
});
