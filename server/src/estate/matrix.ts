import type { Cluster } from '../cluster/cluster';
import { describeTaint, type Pool } from '../cluster/pool';
import { describeReasons, placeOfReasons } from '../cluster/reasons';
import type { Workload } from '../cluster/workload';
import { Instance } from '../eval/instance';
import { type Model, query } from '../eval/model';
import type { Answer } from '../kube/matching';
import { secretsOf } from '../secrets/secrets';
import type { Span } from '../text/span';
import { clustersOf } from './clusters';
import { problemsOfEntries } from './configured';
import { withoutDefaults } from './defaults';
import { CLUSTER_CLIENTS } from './providers';
import { unknownsBehind } from './unknowns';
import { whyUnlinked } from './targets';
import { judge, shownModel, summaryOf, type Verdict, verdictsOf } from './verdicts';
import { workloadsOf } from './workloads';
import { groupBy } from '../text/groups';

// The workloads of a root module against the pools of their clusters, as plain data. `Place` is a location.

export interface Matrix<Place> {
  readonly clusters: readonly MatrixCluster<Place>[];
  /** The workloads whose cluster is not declared here, or cannot be told. */
  readonly unplaced: readonly (Named<Place> & { readonly reason: string })[];
  /** Sentences about settings that link nothing. */
  readonly problems: readonly string[];
}

export interface Named<Place> {
  readonly name: string;
  readonly location: Place;
}

export interface MatrixCluster<Place> extends Named<Place> {
  readonly platform: string;
  /** Why it may have more nodes than its pools. */
  readonly gaps: readonly { readonly reason: string; readonly location: Place }[];
  readonly pools: readonly MatrixPool<Place>[];
  readonly workloads: readonly MatrixRow<Place>[];
}

export interface MatrixPool<Place> extends Named<Place> {
  /** Such as "no nodes". */
  readonly notes: readonly string[];
  readonly taints: readonly string[];
  /** Those that the user wrote. */
  readonly labels: readonly string[];
}

export interface MatrixRow<Place> extends Named<Place> {
  readonly kind: string;
  /** Whether it has somewhere to run. */
  readonly answer: Answer;
  readonly summary: string;
  readonly restsOnDefaults: boolean;
  /** In the order of the pools. */
  readonly fits: readonly MatrixCell<Place>[];
}

export interface MatrixCell<Place> {
  readonly pool: string;
  readonly answer: Answer;
  /** Empty for `yes`. */
  readonly reason: string;
  readonly location: Place;
}

export function matrixOf<Place>(root: Model, locate: (span: Span) => Place): Matrix<Place> {
  const model = shownModel(root);
  const clusters = clustersOf(model);
  const judged = workloadsOf(model).toSorted(bySource).map(judge);
  const verdicts = new Map<Cluster | undefined, Verdict[]>(clusters.own.map((cluster) => [cluster, []]));
  for (const [cluster, own] of groupBy(judged, ({ workload }) => workload.cluster)) verdicts.set(cluster, own);
  return secretsOf(root).redactAll({
    clusters: [...verdicts].flatMap(([cluster, own]) => (cluster ? [matrixCluster(cluster, own, locate)] : [])),
    unplaced: (verdicts.get(undefined) ?? []).map(({ workload }) => ({
      name: workload.name,
      location: locate(workload.field.nameAt),
      reason: whyUnplaced(workload),
    })),
    problems: problemsOfEntries(model).map(({ message }) => message),
  });
}

function whyUnplaced({ field: { owner }, builtIn }: Workload): string {
  const isThroughProvider =
    owner instanceof Instance && !builtIn && CLUSTER_CLIENTS.some((name) => owner.type.startsWith(name));
  return isThroughProvider ? whyUnlinked(owner) : `the cluster that ${owner.address} names is not found`;
}

/** Whether the answer is another, or open, when the variables that nobody sets may have any value. */
function restsOnDefaults({ workload, answer }: Verdict): boolean {
  if (answer === 'maybe') return false;
  const answers = answersByName(withoutDefaults(workload.field.owner.module.model));
  // Where a count or for_each comes from a default, the other model has one stand-in with no key.
  return (answers.get(workload.name) ?? answers.get(workload.name.replace(/\[[^\]]*\]/g, ''))) !== answer;
}

const answersByName = query(
  (model) => new Map(verdictsOf(model).map(({ workload, answer }) => [workload.name, answer])),
);

function bySource(a: Workload, b: Workload): number {
  // A platform's own pods stay together, wherever their settings are.
  const spanOf = ({ builtIn, field }: Workload): Span => (builtIn?.owner ?? field.owner).block.span;
  const [x, y] = [spanOf(a), spanOf(b)];
  return x.file.path === y.file.path ? x.start - y.start : x.file.path < y.file.path ? -1 : 1;
}

function matrixCluster<Place>(
  cluster: Cluster,
  verdicts: readonly Verdict[],
  locate: (span: Span) => Place,
): MatrixCluster<Place> {
  return {
    name: cluster.name,
    platform: cluster.platform,
    location: locate(cluster.field.at),
    gaps: cluster.gaps.map(({ reason, at }) => ({ reason, location: locate(at) })),
    pools: cluster.pools.map((pool) => ({
      name: pool.name,
      location: locate(pool.field.nameAt),
      notes: notesOn(pool),
      taints: pool.taints.map(({ terms, isCertain }) => `${describeTaint(terms)}${isCertain ? '' : ' (maybe)'}`),
      labels: writtenLabels(pool),
    })),
    workloads: verdicts.map((verdict) => ({
      name: verdict.workload.name,
      kind: verdict.workload.kind,
      location: locate(verdict.workload.field.nameAt),
      answer: verdict.answer,
      summary: summaryOf(verdict),
      restsOnDefaults: restsOnDefaults(verdict),
      fits: verdict.fits.map((fit) => ({
        pool: fit.pool.name,
        answer: fit.answer,
        reason: describeReasons(fit.reasons) + unknownsBehind(fit),
        location: locate(placeOfReasons(fit.pool, fit.reasons)),
      })),
    })),
  };
}

function notesOn({ kind, exists, isEmpty, doubt, unknownTaints, unknownLabels }: Pool): string[] {
  const notes = [
    kind,
    exists === 'maybe' && 'may not be created',
    isEmpty && 'no nodes',
    unknownTaints && 'taints not all known',
    unknownLabels && 'labels not all known',
    doubt,
  ];
  return notes.filter((note) => typeof note === 'string');
}

function writtenLabels({ labels }: Pool): string[] {
  return [...labels]
    .filter(([, { isWritten }]) => isWritten)
    .map(([key, { values }]) => `${key}=${values?.[0] ?? '?'}`);
}
