import type { Field } from '../../eval/field';
import { hasFailed } from '../../eval/value';
import { MANIFEST } from '../../kube/channels';
import { allObjects } from '../../kube/objects';
import { secretsOf } from '../../secrets/secrets';
import { type Span, spanOf } from '../../text/span';
import { manifestFromFile, SETTINGS_FILE } from '../manifest-examples';
import type { Finding, Rule } from '../rule';
import { allChartValues } from '../../estate/sites';

function example(name: string): string {
  return manifestFromFile(`yamldecode(${SETTINGS_FILE})`, `data:\n  greeting: ${name}\n`);
}

export const manifestSyntaxError: Rule = {
  id: 'manifest-syntax-error',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "The YAML or JSON of a manifest, or of a chart's values, cannot be parsed.",
    why: 'The mistake is underlined inside the string or the file. It is reported only when no unknown interpolation and no Go template could explain it. `yamldecode` also refuses text with several documents.',
    bad: example('Note: closed on Sundays'),
    good: example('"Note: closed on Sundays"'),
    outcome: 'validate-error',
    evidence: 'run',
    source: "Terraform's `yamldecode`.",
  },
  *check(model) {
    for (const { instance, field, channel, syntaxError: error } of allObjects(model)) {
      if (instance.exists === 'no') continue;
      if (error) yield finding(field, error.span, error.message);
      if (channel === MANIFEST) yield* failedDecodings(field);
    }
    for (const { instance, syntaxErrors } of allChartValues(model)) {
      if (instance.exists !== 'no')
        yield* syntaxErrors.map(({ field, span, message }) => finding(field, span, message));
    }
  },
};

function failedDecodings(field: Field): Finding[] {
  const { value } = field;
  if (!value || !hasFailed(value)) return [];
  if (value.kind !== 'unknown') return [...field.items(), ...field.entries()].flatMap(failedDecodings);
  return 'isSyntaxError' in value ? [finding(field, value.origin.span, value.error ?? '')] : [];
}

function finding(field: Field, at: Span, reason: string): Finding {
  // A parser's message may quote the text.
  const line = spanOf(at.file, at.file.lineStart(at.start), at.file.lineEnd(at.start));
  const isSecret = field.marks?.sensitive || secretsOf(field.owner.module.model).touches(line);
  const shown = isSecret ? '' : ` ${reason.replace(/\.?$/, '.')}`;
  return { at, because: [field], message: `${field.owner.address} fails, because this cannot be parsed.${shown}` };
}
