import type { Value } from '../eval/value';
import type { LIMITS } from '../text/limits';
import type { SourceFile } from '../text/source';
import type { Span } from '../text/span';
import type { Chart } from './chart';

/** What templates see of the release and its cluster. Undefined is unknown. */
export interface ReleaseOptions {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  /** The setting, such as `1.34`. */
  readonly kubernetesVersion?: string | undefined;
  /** The paths that `set` gave. A whole number there is an integer, while every number from YAML is a float. */
  readonly setPaths?: readonly (readonly (string | number)[])[] | undefined;
  /** Names the release from one edit to the next, so that what is kept of its last rendering can go. */
  readonly owner?: string | undefined;
}

export interface RenderedObject {
  /** An object, or unknown. Ask `isUsers` about its parts. */
  readonly value: Value;
  /** As Helm names it: `shop/charts/redis/templates/service.yaml`. */
  readonly template: string;
  readonly file: SourceFile;
  /** Something unknown decides whether it is there. */
  readonly maybe: boolean;
  /** The events of its `helm.sh/hook` annotation, such as `pre-install` or `test`. */
  readonly hooks: readonly string[];
}

/** Helm is certain to refuse the release, unless the kind is `limit`. */
export interface RenderFailure {
  /** `template` is any other error in a template, `yaml` is output that does not parse. */
  readonly kind: 'required' | 'fail' | 'template' | 'yaml' | 'limit';
  /** For `required` and `fail`, the chart's own words. It holds no sensitive value. */
  readonly message: string;
  /** In the chart. */
  readonly at: Span;
  /** The user's value without which it does not happen, or which was refused. */
  readonly cause: Value | undefined;
  /** The path in the values of what was missing or empty. */
  readonly missing: readonly (string | number)[] | undefined;
  readonly limit?: keyof typeof LIMITS | undefined;
}

/** The chart, or a subchart that is not switched off. */
export interface RenderedChart {
  readonly chart: Chart;
  /** Where its values stand in the release's: empty, or names and aliases of subcharts. */
  readonly path: readonly string[];
  readonly maybe: boolean;
  /** With the defaults and globals, as its schema and its templates see them. */
  values(): Value;
}

export interface Rendering {
  /** From templates, with hooks and tests. A template that fails gives none, and the others still do. */
  readonly objects: readonly RenderedObject[];
  readonly failures: readonly RenderFailure[];
  /** False when there may be further objects. */
  readonly isComplete: boolean;
  readonly charts: readonly RenderedChart[];
  /** Those under `crds/`. They are large, and parsed only when asked for. */
  crds(): readonly RenderedObject[];
}
