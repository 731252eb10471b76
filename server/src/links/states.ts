import { DEFAULT_ENVIRONMENT } from '../eval/environment';
import type { Instance } from '../eval/instance';
import { type Model, query } from '../eval/model';
import { directoryOf } from '../text/path';
import { backendsOf, fixedBackendsOf, matchOf, type StateAddress, stateAddress } from './backends';
import { areOtherStages, counterpart, type Found, modelsAt } from './pairing';

const HAS_BACKEND = /\bbackend"?\s*[":{]|\bcloud"?\s*[:{]/;
const HAS_OUTPUTS = /\boutput"?\s*[":]/;

const states = query(() => new Map<Instance, Found<Model>>());

/** The root module, in one environment, whose state a `terraform_remote_state` or a `tfe_outputs` reads. */
export function stateReadBy(reader: Instance): Found<Model> {
  const known = states(reader.module.model);
  const earlier = known.get(reader);
  if (earlier) return earlier;
  known.set(reader, { doubt: `the state that ${reader.address} reads depends on itself` });
  const state = findState(reader);
  known.set(reader, state);
  return state;
}

function findState(reader: Instance): Found<Model> {
  const { model } = reader.module;
  const { address, workspace } = addressReadBy(reader);
  const subject = `the state that ${reader.address} reads`;
  const mayKeep = (directory: string): boolean =>
    fixedBackendsOf(model.context, directory)?.some((backend) => matchOf(address, workspace, backend)) ?? true;
  const matches = rootsKeeping(address, model)
    .filter(mayKeep)
    .flatMap((directory) => modelsAt(model, directory))
    .filter((other) => other !== model)
    .flatMap((other) => {
      const { name, workspace: own } = other.environment;
      return backendsOf(other).flatMap((backend) => {
        const match = matchOf(address, workspace, backend);
        if (!match || areOtherStages(name, backend.file ?? '')) return [];
        if (own !== undefined && match.workspace !== undefined && own !== match.workspace) return [];
        // What the address itself says of the environment outweighs the name of the reader's.
        const words = [match.workspace ?? '', ...(backend.file ?? '').split(/[/.]/)];
        const isNamed = other.environment !== DEFAULT_ENVIRONMENT && (words.includes(name) || own === words[0]);
        if (!isNamed && areOtherStages(name, match.workspace ?? '')) return [];
        const isOnlyUse = other.environment === DEFAULT_ENVIRONMENT || other.environment.unit !== undefined;
        return [{ other, isCertain: match.isWhole && (isNamed || isOnlyUse) }];
      });
    });
  const certain = [...new Set(matches.filter(({ isCertain }) => isCertain).map(({ other }) => other))];
  if (certain[0] && certain.length === 1) return { found: certain[0] };
  if (matches.length === 0 && !isSpelledOut(reader)) return { doubt: `the address of ${subject} is not known` };
  const candidates = certain.length > 0 ? certain : [...new Set(matches.map(({ other }) => other))];
  return counterpart(model, candidates, (other) => other, subject);
}

function isSpelledOut({ body }: Instance): boolean {
  return body.value?.kind === 'object' && body.value.known;
}

function addressReadBy({ type, body, module }: Instance): { address: StateAddress; workspace: string | undefined } {
  if (type !== 'tfe_outputs') {
    const address = stateAddress(body.get('backend').string ?? '', body.get('config').value, module.model.directory);
    return { address, workspace: body.get('workspace').stringOr('default') };
  }
  const { settings } = stateAddress('remote', body.value, module.model.directory);
  const name = settings.get('workspace') ?? '';
  return { address: { type: 'remote', settings: new Map([...settings, ['workspaces.name', name]]) }, workspace: name };
}

function rootsKeeping({ type, settings }: StateAddress, { context, files }: Model): readonly string[] {
  if (type !== 'local') return context.repository.rootsMentioning(HAS_OUTPUTS);
  const path = settings.get('path')?.replace(/\/terraform\.tfstate\.d\/[^/]+/, '');
  const beside = path !== undefined && files.mayRead(directoryOf(path)) ? [directoryOf(path)] : [];
  const holdsModule = (directory: string): boolean => context.moduleAt(directory).documents.length > 0;
  return [...new Set([...beside.filter(holdsModule), ...context.repository.rootsMentioning(HAS_BACKEND)])];
}
