import type { Field } from '../eval/field';
import { Instance } from '../eval/instance';
import { ignoresChanges } from '../eval/lifecycle';
import { ModuleCall } from '../eval/module-call';
import { type Answer, every, type LabelTerms, type RequirementTerms } from '../kube/matching';
import { labelWithin } from '../kube/label-limits';
import type { TaintTerms } from '../kube/taints';
import { type PoolDialect, readTaint, termsOf, type WrittenTaint } from './pool-dialect';
import { isSensitive, presenceOf, strayIn, textOf } from './reading';

export interface PoolTaint {
  readonly terms: TaintTerms;
  readonly isCertain: boolean;
  /** The taint, or the argument that makes the platform add it. */
  readonly field: Field;
  readonly isAdded: boolean;
  /** Whether the platform gives the toleration to a pod that selects this label. */
  readonly waiver?: { readonly key: string; readonly value: string; readonly applies: Answer };
}

export interface PoolLabel extends LabelTerms {
  /** The label, or the argument that it comes from. */
  readonly field: Field | undefined;
  /** What holds for it on every node, where a pool states that in place of a value. */
  readonly limits?: readonly RequirementTerms[];
  /** A pending pod gets a node with any value that the limits allow. */
  readonly isChosen?: boolean;
  /** The user wrote it, and the platform did not add it. */
  readonly isWritten?: boolean;
}

/** Which pods a serverless pool takes. What is not known is undefined. */
export interface PodSelector {
  readonly namespace: string | undefined;
  readonly labels: Field;
}

/** A set of like nodes. Its platform fills it in, and nothing changes it afterwards. */
export class Pool {
  readonly taints: PoolTaint[] = [];
  /** Those that the user writes, as they are spelled. */
  readonly writtenTaints: WrittenTaint[] = [];
  /** It takes no written taints at all. */
  refusesTaints = false;
  /** The arguments that give it a name. */
  readonly names: Field[] = [];
  readonly labels = new Map<string, PoolLabel>();
  /** Where the user writes the labels of its nodes. */
  readonly labelFields: Field[] = [];
  /** Maps that look like node labels and are not. */
  readonly lookalikes: Field[] = [];
  /** Written taints or labels of which some are not known. */
  unknownTaints: Field | undefined;
  unknownLabels: Field | undefined;
  /** Why no answer about this pool is certain. */
  doubt: string | undefined;
  exists: Answer;
  /** Its greatest size is zero. */
  isEmpty = false;
  hasAccelerators = false;
  /** Its nodes are of many kinds, each started to suit the pods that wait. */
  isMadeToOrder = false;
  /** Set when it takes the pods that these select, and no others. */
  selectors: readonly PodSelector[] | undefined;
  /** What its platform calls it, when it is no ordinary pool. */
  kind: string | undefined;

  constructor(
    public dialect: PoolDialect,
    readonly name: string,
    /** Its block, or its entry in a module's input. */
    readonly field: Field,
  ) {
    this.exists = presenceOf(field);
    this.label('kubernetes.io/hostname', undefined);
  }

  get platform(): string {
    return this.dialect.platform;
  }

  /** The entries of `labelFields`. */
  get writtenLabels(): Field[] {
    return this.labelFields.flatMap((map) => map.entries()).filter((label) => !label.isAbsent);
  }

  /** The pool is there only if this holds too. */
  onlyIf(condition: Answer): this {
    this.exists = every([this.exists, condition]);
    return this;
  }

  /** `value` is undefined when it is not known, and a list when it is one of several. */
  label(key: string, value: string | readonly string[] | undefined, field?: Field, present: Answer = 'yes'): void {
    this.labels.set(key, { present, values: typeof value === 'string' ? [value] : value, field });
  }

  writtenLabel(key: string, value: string | undefined, field: Field, present: Answer = 'yes'): void {
    this.labels.set(key, { present, values: value === undefined ? undefined : [value], field, isWritten: true });
  }

  /** A label whose value differs from node to node. */
  limitedLabel(key: string, limits: readonly RequirementTerms[], isChosen: boolean, field?: Field): void {
    this.labels.set(key, { ...labelWithin(limits), limits, isChosen, field });
  }

  /** A label whose value is a prefix and a random suffix. */
  prefixedLabel(key: string, prefix: string | undefined, field?: Field): void {
    this.labels.set(key, { present: 'yes', values: undefined, prefix, field });
  }

  /** One of the labels that the kubelet also gives under an older name. */
  kubeletLabel(name: 'os' | 'arch' | 'instance-type', value: string | string[] | undefined, field?: Field): void {
    this.label(`${name === 'instance-type' ? 'node.' : ''}kubernetes.io/${name}`, value, field);
    this.label(`beta.kubernetes.io/${name}`, value, field, 'maybe');
  }

  readLabels(map: Field): void {
    this.labelFields.push(map);
    const isMisnamed = map.parent !== undefined && strayIn(map.parent, /label/i);
    if (!map.isExact || isMisnamed || map.marks?.sensitive || ignoresChanges(map)) this.unknownLabels = map;
    for (const entry of map.marks?.sensitive ? [] : map.entries()) {
      const present =
        entry.isSet && presenceOf(entry) === presenceOf(this.field) && this.alwaysHas(entry) ? 'yes' : 'maybe';
      if (!entry.isAbsent) this.writtenLabel(entry.name, textOf(entry), entry, present);
    }
  }

  /** A list or a map of taints. With `ignore_changes`, something else may have removed them. */
  readTaints(taints: Field): void {
    const syntax = this.dialect.taints;
    if (!taints.isExact) this.unknownTaints = taints;
    const areApplied = !this.refusesTaints && !taints.isAbsent && !ignoresChanges(taints);
    for (const field of [...taints.items(), ...taints.entries()]) {
      if (field.isAbsent) continue;
      const written = readTaint(field, syntax);
      // What is not known of a string may hold a separator.
      const isUnknown = isSensitive(field) || (syntax.form === 'string' && field.string === undefined);
      const terms = isUnknown ? UNKNOWN_TAINT : termsOf(written, syntax);
      this.writtenTaints.push(written);
      this.taints.push({ terms, isCertain: areApplied && this.alwaysHas(field), field, isAdded: false });
    }
  }

  /** A taint that the platform adds when a condition holds. */
  addedTaint(terms: TaintTerms, condition: Answer, field: Field, waiver?: PoolTaint['waiver']): void {
    const isWritten = this.taints.some((taint) => taint.isCertain && sameTaint(taint.terms, terms));
    if (condition === 'no' || isWritten) return;
    this.taints.push({ terms, isCertain: condition === 'yes', field, isAdded: true, ...(waiver && { waiver }) });
  }

  /** Whether no condition lies between the pool and something that is written for it. */
  private alwaysHas(field: Field | undefined): boolean {
    return !field || field === this.field || (!field.maybe && this.alwaysHas(field.parent));
  }
}

const UNKNOWN_TAINT: TaintTerms = { key: undefined, value: undefined, effect: undefined };

export function noSchedule(key: string, value = ''): TaintTerms {
  return { key, value, effect: 'NoSchedule' };
}

export function sameTaint(a: TaintTerms, b: TaintTerms): boolean {
  return a.key === b.key && a.value === b.value && a.effect === b.effect;
}

/** As kubectl writes it, with `?` for what is not known. */
export function describeTaint({ key = '?', value = '?', effect = '?' }: TaintTerms): string {
  return `${key}${value === '' ? '' : `=${value}`}:${effect}`;
}

/** The name that the cluster knows it by, or else the one that the code does. */
export function poolName(name: Field | undefined, pool: Field): string {
  const { owner } = pool;
  const key = owner instanceof Instance || owner instanceof ModuleCall ? owner.repeat.key : undefined;
  const label = `${owner.block.labels.at(-1)?.text}${key === undefined ? '' : `[${key}]`}`;
  return textOf(name) ?? (pool.parent ? pool.name : typeof key === 'string' ? key : label);
}
