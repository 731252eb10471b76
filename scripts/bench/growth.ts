import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, runOnce, show } from './measure';
import { addEnvironments, generate } from './workspace';

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const upTo = (count: number): number[] => [...Array(count).keys()];

const TEMPLATE = `{{- range until 20 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $.Release.Name }}-{{ . }}
data: {{ toJson $.Values.data }}
{{- end }}
`;

const readingState = (index: number): string => `terraform {
  backend "s3" {
    bucket = "states"
    key    = "root-${index}"
  }
}
data "terraform_remote_state" "base" {
  backend = "s3"
  config  = { bucket = "states", key = "root-${index % 2 === 0 ? 1 : 0}" }
}
resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "settings-${index}"
    namespace = data.terraform_remote_state.base.outputs.namespace
  }
}
output "namespace" {
  value = "team-${index}"
}
`;

/** Each writes a workspace that has `scale` times the usual number of something. */
const DIMENSIONS: Readonly<Record<string, (folder: string, scale: number) => void>> = {
  'resources in a module': (folder, scale) => void generate(folder, 1, 143 * scale),
  modules: (folder, scale) => void generate(folder, 65 * scale, 41),
  'files in a module': (folder, scale) => {
    for (const index of upTo(100 * scale))
      write(join(folder, `${index}.tf`), `variable "v${index}" {}\noutput "o${index}" {\n  value = var.v${index}\n}\n`);
  },
  callers: (folder, scale) => {
    generate(folder, 1, 10);
    for (const index of upTo(50 * scale))
      write(join(folder, `root-${index}`, 'main.tf'), 'module "a" {\n  source = "../module-0"\n}\n');
  },
  'root modules that read a state': (folder, scale) => {
    for (const index of upTo(50 * scale)) write(join(folder, `root-${index}`, 'main.tf'), readingState(index));
  },
  environments: (folder, scale) => addEnvironments(dirname(generate(folder, 1, 41).file), 5 * scale),
  findings: (folder, scale) => {
    const { file } = generate(folder, 1, 143 * scale);
    write(file, readFileSync(file, 'utf8').replaceAll('"512Mi"', '"512MB"'));
  },
  charts: (folder, scale) => {
    for (const name of upTo(10 * scale).map((index) => `chart-${index}`)) {
      write(join(folder, name, 'Chart.yaml'), `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`);
      write(join(folder, name, 'templates', 'all.yaml'), TEMPLATE);
      const settings = `  name = "${name}"\n  chart = "./${name}"\n  values = ["data: {a: b}"]\n`;
      write(join(folder, `${name}.tf`), `resource "helm_release" "${name}" {\n${settings}}\n`);
    }
  },
};

/** A check on one thread, at the usual size and at ten times that. */
export async function onGrowth(kubetf: Command, scratch: string): Promise<void> {
  console.log('\nA check on one thread, with ten times the usual number of');
  for (const [name, make] of Object.entries(DIMENSIONS)) {
    const figures: string[] = [];
    for (const scale of [1, 10]) {
      const folder = join(scratch, `${name}-${scale}`);
      make(folder, scale);
      const run = await runOnce([...kubetf, 'check', '--jobs', '1', '--fail-on', 'never', '.'], folder);
      if (run?.code !== 0) throw new Error(`kubetf check failed in ${folder}`);
      figures.push(`${run.ms.toFixed(0)} ms, ${run.peakMb.toFixed(0)} MB`);
    }
    show(name, 'kubetf check', figures.join(' to '));
  }
}
