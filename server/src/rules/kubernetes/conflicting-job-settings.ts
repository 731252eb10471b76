import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { below, inManifests, type Place, typed } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import type { Rule } from '../rule';
import { conflict, type Conflict } from './support/conflicts';
import { job } from './support/examples';
import { isBlank } from '../../kube/presence';
import { tableFindings } from './support/table';

const ROWS = [
  conflict(at.jobSpecs, selector),
  conflict(at.jobSpecs, indexes),
  conflict(inManifests(at.jobSpecs), needsIndexes),
  conflict(at.jobSpecs, failedIndexes),
  conflict(at.jobSpecs, failurePolicy),
  conflict(at.jobSpecs, watchedContainers),
  conflict(below(at.failureRules, 'onExitCodes'), exitCodes),
  conflict(below(typed(at.failureRules), 'onExitCodes'), unnamedContainer),
];

const SELECTOR = 'selector {\n  match_labels = { app = "migrate" }\n}';

export const conflictingJobSettings: Rule = {
  id: 'conflicting-job-settings',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'The settings of a Job do not go together.',
    why: 'Kubernetes makes the selector of a Job itself. One of your own needs `manual_selector`, and a CronJob allows neither. The limits for each index need the completion mode `Indexed`. A pod failure policy needs the restart policy `Never`, and lists exit codes in rising order.',
    bad: job(SELECTOR),
    good: job(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function selector(spec: Field, { object }: Place): Conflict | false {
  const [written, manual] = [spec.get('selector'), spec.get('manualSelector')];
  if (object.kind === 'CronJob') {
    const field = manual.boolean ? manual : written;
    return (
      field.isSet && {
        at: field,
        problem: `Each job of a CronJob gets a selector of its own, so it takes no ${field.name}.`,
      }
    );
  }
  if (manual.boolean) return written.isAbsent && { at: manual, problem: `${manual.name} needs a selector.` };
  const isOwn = written
    .each('matchLabels')
    .some((labels) => labels.entries().some(({ name, isSet }) => isSet && !/(controller-uid|job-name)$/.test(name)));
  const problem = `Kubernetes makes the selector of a Job itself, unless ${manual.name} is true.`;
  return manual.stringOr('false') === 'false' && isOwn && { at: written, because: [manual], problem };
}

function indexes(spec: Field): Conflict | false {
  const [mode, perIndex, failed, completions] = [
    spec.get('completionMode'),
    spec.get('backoffLimitPerIndex'),
    spec.get('maxFailedIndexes'),
    spec.get('completions'),
  ];
  const limit = [perIndex, failed].find(({ isSet }) => isSet);
  // The provider always sends both limits for an indexed job, and neither for another.
  const isTyped = spec.schema !== undefined;
  if (!limit) return false;
  if (!isTyped && mode.stringOr('NonIndexed') === 'NonIndexed')
    return { at: limit, because: [mode], problem: `${limit.name} needs the completion mode Indexed.` };
  if (!isTyped && perIndex.isAbsent) return { at: failed, problem: `${failed.name} needs ${perIndex.name}.` };
  const isTooMany = mode.string === 'Indexed' && (failed.number ?? 0) > Number(completions.stringOr('1'));
  return (
    isTooMany && { at: failed, because: [completions], problem: `${failed.name} may not be above ${completions.name}.` }
  );
}

function needsIndexes(spec: Field, { object }: Place): Conflict | false {
  const [mode, policy, completions] = [spec.get('completionMode'), spec.get('successPolicy'), spec.get('completions')];
  if (policy.isSet && mode.stringOr('NonIndexed') === 'NonIndexed')
    return { at: policy, because: [mode], problem: `${policy.name} needs the completion mode Indexed.` };
  // A Job with neither gets one completion, and a CronJob's template gets none.
  const hasDefault = object.kind === 'Job' && !spec.get('parallelism').isSet;
  const problem = `The completion mode Indexed needs ${completions.name}.`;
  return mode.string === 'Indexed' && completions.isAbsent && !hasDefault && { at: mode, problem };
}

function failedIndexes(spec: Field, { channel }: Place): Conflict[] {
  const [mode, limit] = [spec.get('completionMode'), spec.get('backoffLimitPerIndex')];
  const hasNoLimit = channel === TYPED ? (mode.stringOr('') ?? 'Indexed') !== 'Indexed' : limit.isAbsent;
  return (hasNoLimit ? spec.each('podFailurePolicy', 'rules', 'action') : [])
    .filter(({ string }) => string === 'FailIndex')
    .map((action) => ({
      at: action,
      because: [mode, limit],
      problem: `FailIndex needs an Indexed job with ${limit.name}.`,
    }));
}

function failurePolicy(spec: Field): Conflict | false {
  const [policy, restart] = [spec.get('podFailurePolicy'), spec.get('template', 'spec', 'restartPolicy')];
  return (
    policy.isSet &&
    restart.string === 'OnFailure' && {
      at: restart,
      because: [policy],
      problem: `${policy.name} needs the restart policy Never.`,
    }
  );
}

function watchedContainers(spec: Field): Conflict[] {
  const watched = spec.each('podFailurePolicy', 'rules', 'onExitCodes', 'containerName');
  const lists = ['containers', 'initContainers'].map((name) => spec.get('template', 'spec', name));
  const names = lists.flatMap((list) => list.items().map((container) => container.get('name').string));
  if (names.includes(undefined) || !lists.every(({ isExact }) => isExact)) return [];
  return watched
    .filter(({ string }) => string && !names.includes(string))
    .map((name) => ({ at: name, problem: `The pod has no container named ${name.quoted}.` }));
}

function unnamedContainer(condition: Field): Conflict | false {
  const name = condition.get('containerName');
  const refusal = 'The provider crashes without it when it reads the job back.';
  return isBlank(name) && { at: name, problem: `${condition.name} needs a ${name.name}.`, refusal };
}

function exitCodes(condition: Field): Conflict | false {
  const [operator, values] = [condition.get('operator'), condition.get('values')];
  const codes = values.items().flatMap(({ number, maybe }) => (maybe ? [] : (number ?? [])));
  if (operator.string === 'In' && codes.includes(0))
    return { at: values, because: [operator], problem: 'The exit code 0 is no failure.' };
  const isRising = codes.every((code, index) => code > (codes[index - 1] ?? -Infinity));
  return !isRising && { at: values, problem: 'Exit codes must be listed once each, in rising order.' };
}
