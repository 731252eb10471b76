import { METRIC_SOURCES } from '../../kube/parts/metrics';
import { metrics } from '../../kube/parts/objects';
import { removeFix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { autoscaler, memoryMetric } from './support/examples';
import { refused } from './support/refusal';

const GOOD = autoscaler(memoryMetric('type                = "Utilization"\naverage_utilization = 80'));

export const metricSourceMismatch: Rule = {
  id: 'metric-source-mismatch',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "An autoscaler's metric does not have the one source that its type names.",
    why: 'A metric of the type `Resource` has a `resource` and nothing else, and so on for `ContainerResource`, `Pods`, `Object` and `External`. Each further source needs a metric of its own.',
    bad: GOOD.replace('"Resource"', '"Pods"'),
    good: GOOD,
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field: metric, channel } of metrics(model)) {
      const type = metric.get('type');
      const named = METRIC_SOURCES.find((source) => source.type === type.string);
      if (!named) continue;
      const own = metric.get(named.field);
      const others = METRIC_SOURCES.filter((source) => source !== named && metric.get(source.field).isSet);
      if (own.isAbsent) {
        yield refused(channel, type, `A metric of type ${named.type} needs ${own.name}, and has none.`, {
          fixes: () => others.map((source) => setFix(type, source.type, 'review')),
        });
        continue;
      }
      for (const other of others.map((source) => metric.get(source.field))) {
        yield refused(channel, other, `A metric of type ${named.type} cannot also have ${other.name}.`, {
          onName: true,
          because: [type],
          remedy: 'Give it a metric of its own.',
          fixes: () => [removeFix(other, 'review')],
        });
      }
    }
  },
};
