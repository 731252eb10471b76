import { posix } from 'node:path';
import type { SourceFile } from '../../../text/source';
import type { Call, FunctionTable } from '../call';
import { type Datum, Dict, type Shape, Unknown } from '../data';
import { YamlWriter } from '../formats/write-yaml';
import { hasMarks } from '../marked';
import { compiled, matchesOf } from './regex';
import { stringList } from './strings';

const METHODS = ['Get', 'GetBytes', 'Glob', 'Lines', 'AsConfig', 'AsSecrets'];

/** `.Files`: a map from each name to its text. */
export const FILES_SHAPE: Shape = {
  type: 'engine.files',
  kind: 'map',
  zero: '',
  methods: new Map(METHODS.map((name) => [name, `Files.${name}`])),
};

/** The entry of a file that is kept compressed. The methods of `.Files` open it. */
export class Unopened extends Unknown {
  constructor(readonly file: SourceFile) {
    super();
  }
}

export function contentOfFile(file: SourceFile | undefined): Datum {
  const text = file?.text;
  return text === undefined || hasMarks(text) ? new Unknown() : text;
}

function opened(call: Call, content: Datum): Datum {
  if (!(content instanceof Unopened)) return content;
  call.state.budget.spendOnText(content.file.text.length);
  return contentOfFile(content.file);
}

export const FILES: FunctionTable = {
  'Files.Get': contentOf,
  'Files.GetBytes': (call) => call.giveUp(),
  'Files.Lines': (call) => {
    const text = textOf(call, contentOf(call));
    return stringList(call, text === '' ? [] : text.replace(/\n$/, '').split('\n'));
  },
  'Files.Glob': (call) => {
    const pattern = compiled(call, globAsRegex(call.text(1))) ?? call.giveUp();
    const matching = call.entries(call.dict(0)).filter(([name]) => !matchesOf(call, pattern, name).next().done);
    return new Dict(new Map(matching.map(([name, content]) => [name, opened(call, content)])), FILES_SHAPE);
  },
  'Files.AsConfig': (call) => byBaseName(call, (content) => content),
  'Files.AsSecrets': (call) => byBaseName(call, (content) => Buffer.from(textOf(call, content)).toString('base64')),
};

function contentOf(call: Call): Datum {
  return opened(call, call.dict(0).entries.get(call.text(1)) ?? '');
}

function textOf(call: Call, content: Datum): string {
  return typeof content === 'string' ? content : call.giveUp();
}

function byBaseName(call: Call, encode: (content: Datum) => Datum): string {
  const entries = call
    .entries(call.dict(0))
    .map(([name, content]) => [posix.basename(name), encode(opened(call, content))] as const);
  return new YamlWriter(call, false).write(new Dict(new Map(entries)));
}

/** Unlike in a shell, `**` stands for any text wherever it is, and a leading dot is nothing special. */
function globAsRegex(glob: string): string {
  let braces = 0;
  const translated = glob.replace(/\*\*?|\[[^\]]*\]|\\.|[^\w/]/gu, (token) => {
    if (token === '**') return '.*';
    if (token === '*' || token === '?') return token === '*' ? '[^/]*' : '[^/]';
    if (token === '{') return (braces++, '(?:');
    if (braces > 0 && (token === '}' || token === ',')) return token === ',' ? '|' : (braces--, ')');
    if (token.length > 1 && token[0] === '[') return token.replace(/^\[!/, '[^');
    return `\\Q${token.replace(/^\\(?=.)/, '')}\\E`;
  });
  return `^${translated}$`;
}
