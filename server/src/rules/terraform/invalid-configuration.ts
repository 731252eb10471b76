import { problemsOfEntries } from '../../estate/configured';
import { problemsOfSettings } from '../../module/settings-problems';
import type { Rule } from '../rule';

export const invalidConfiguration: Rule = {
  id: 'invalid-configuration',
  severity: 'error',
  doc: {
    summary: '`.kubetf.json` has a mistake, or names a variables file, a folder or a cluster that does not exist.',
    why: 'A setting that cannot be read has no effect. In the editor the other settings still apply; the command line stops with exit code 2. A `clusters` entry that names nothing is reported like any other finding.',
    bad: 'locals {}\n# file: .kubetf.json\n{ "excludes": ["vendor/**"] }\n',
    good: 'locals {}\n# file: .kubetf.json\n{ "exclude": ["vendor/**"] }\n',
    outcome: 'advice',
    evidence: 'source',
    source: '`schemas/kubetf.schema.json`',
  },
  *check(model) {
    for (const { span, message } of problemsOfSettings(model.files, model.directory))
      yield { at: span, message, distinct: message };
    for (const { at, message } of problemsOfEntries(model)) yield { at, message, distinct: message };
  },
};
