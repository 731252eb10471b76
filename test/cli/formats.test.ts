import { describe, expect, test } from 'vitest';
import { githubFormat } from '../../server/src/cli/formats/github';
import { jsonFormat } from '../../server/src/cli/formats/json';
import { sarifFormat } from '../../server/src/cli/formats/sarif';
import { textFormat } from '../../server/src/cli/formats/text';
import type { Report } from '../../server/src/cli/report';
import { RULES } from '../../server/src/rules/index';
import { BAD_POD, pod, Sandbox } from '../host/sandbox';

const RANGE = { start: { line: 12, column: 18 }, end: { line: 12, column: 30 } };

test('json', () => {
  expect(new Sandbox({ 'a b/#é/main.tf': BAD_POD }).check()).toEqual([
    { file: 'a b/#é/main.tf', range: RANGE, severity: 'error', code: expect.any(String), message: expect.any(String) },
  ]);
});

describe('text', () => {
  const frameOf = (text: string) => new Sandbox({ 'main.tf': text }).run(['check']).stdout.split('\n').slice(1, 3);

  test('the carets stand under the mistake, past tabs and wide characters', () => {
    expect(frameOf(pod('/*\t😀 */ "noschedule"').replaceAll('\n', '\r\n'))).toEqual([
      '  12 |       effect   = /*  😀 */ "noschedule"',
      '     |                            ^^^^^^^^^^^^',
    ]);
  });

  test('control characters in the source are spelt out', () => {
    expect(frameOf(pod('"noschedule" # \u001b[2J\u202e'))[0]).toContain('# \\u001b[2J\\u202e');
  });

  test('a long line is cut around the mistake', () => {
    const [line, carets] = frameOf(pod(`/* ${'x'.repeat(5_000)} */ "noschedule" # ${'y'.repeat(5_000)}`));
    expect(line!.length).toBeLessThan(250);
    expect(carets!.indexOf('^')).toBe(line!.indexOf('"noschedule"'));
  });

  test('has colours only when asked or on a terminal, and never with NO_COLOR', () => {
    const box = new Sandbox({ 'main.tf': BAD_POD });
    expect(box.run(['check']).stdout).not.toContain('\u001b');
    expect(box.run(['check'], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\u001b[31merror');
    expect(box.run(['check'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout).not.toContain('\u001b');
  });
});

test.each(['text', 'json', 'sarif', 'github'])('%s does not show a sensitive value', (format) => {
  const box = new Sandbox({
    'main.tf': `variable "effect" {\n  sensitive = true\n}\n${pod('var.effect')}`,
    'terraform.tfvars': 'effect = "hunter2"\n',
  });
  const { status, stdout } = box.run(['check', '--format', format]);
  expect(status).toBe(1);
  expect(stdout).toContain('terraform.tfvars');
  expect(stdout).not.toContain('hunter2');
});

describe("users' text stays text", () => {
  const report: Report = {
    file: '::a,b/#1%.tf',
    range: RANGE,
    severity: 'information',
    code: 'syntax-error',
    message: '100% [x](y) {0}\n::error::\u001b\u009b',
    related: [{ file: 'b.tf', range: RANGE, message: 'Used here' }],
    frame: undefined,
    subject: '',
  };

  test('in a terminal', () => {
    expect(textFormat([report])).toContain(
      './::a,b/#1%.tf:12:18: information: 100% [x](y) {0}\\u000a::error::\\u001b\\u009b',
    );
    expect(jsonFormat([report])).not.toContain('\u009b');
    expect(JSON.parse(jsonFormat([report])).diagnostics[0].message).toBe(report.message);
  });

  test('in an annotation', () => {
    expect(githubFormat([report])).toBe(
      '::notice file=%3A%3Aa%2Cb/#1%25.tf,line=12,endLine=12,col=18,endColumn=30,title=kubetf syntax-error' +
        '::100%25 [x](y) {0}%0A::error::\\u001b\\u009b%0Ab.tf:12: Used here\n',
    );
  });

  test('in SARIF', () => {
    const [run] = JSON.parse(sarifFormat([report])).runs;
    expect(run.tool.driver.rules).toMatchObject([{ id: 'syntax-error', defaultConfiguration: { level: 'error' } }]);
    expect(run.results).toMatchObject([
      {
        ruleIndex: 0,
        level: 'note',
        message: { text: '100% \\[x\\](y) {{0}}\n::error::\u001b\u009b' },
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: '%3A%3Aa%2Cb/%231%25.tf' },
              region: { startLine: 12, startColumn: 18, endLine: 12, endColumn: 30 },
            },
          },
        ],
        relatedLocations: [{ message: { text: 'Used here' } }],
      },
    ]);
  });
});

test('every SARIF rule has the descriptions that code scanning wants, within its 1,024 characters', () => {
  const place = { file: 'main.tf', range: RANGE, related: [], frame: undefined };
  const reports = RULES.map(({ id, severity }) => ({ ...place, severity, code: id, message: '', subject: '' }));
  const { rules } = JSON.parse(sarifFormat(reports)).runs[0].tool.driver;
  const fitting = { text: expect.stringMatching(/^[^]{1,1024}$/) };
  expect(rules.map((rule) => rule.fullDescription.text).join()).not.toContain('| --- |');
  expect(rules).toMatchObject(
    RULES.map(() => ({ shortDescription: fitting, fullDescription: fitting, help: { text: expect.any(String) } })),
  );
});
