// A short-lived sandbox that asks micropip which files a list of requirements needs. It reads packages' metadata,
// but installs none, and is never given user code. So nothing in it can know of the user's data.
import { messageOf, onMessage, type Port } from '../../host/host.ts';
import type { FromResolver, ToResolver } from './package-protocol.ts';
import resolveSource from './resolve.py?raw';
import { startPyodide } from './start-pyodide.ts';

type Answer<Op> = Extract<ToResolver, { op: Op }>;

export default function start(port: Port): void {
  const post = (message: FromResolver): void => port.postMessage(message);
  const awaited = new Map<string, (answer: never) => void>();
  const ask = <Op extends 'asset' | 'project' | 'wheel'>(op: Op, name: string): Promise<Answer<Op>> =>
    new Promise((resolve) => {
      awaited.set(`${op} ${name}`, resolve);
      post({ op, name });
    });

  const resolve = async ({ requirements, micropip, useDistribution }: Answer<'resolve'>): Promise<void> => {
    const pyodide = await startPyodide(async (name) => (await ask('asset', name)).bytes);
    pyodide.unpackArchive(micropip, 'wheel');
    pyodide.runPython(resolveSource);
    const answer = await pyodide.globals.get('resolve')(
      JSON.stringify(requirements),
      useDistribution,
      async (name: string) => JSON.stringify((await ask('project', name)).releases ?? null),
      async (name: string) => (await ask('wheel', name)).bytes,
    );
    post(JSON.parse(answer));
  };

  onMessage(port, (data) => {
    const message = data as ToResolver;
    if (message.op !== 'resolve') awaited.get(`${message.op} ${message.name}`)?.(message as never);
    else resolve(message).catch((error) => post({ op: 'failed', message: messageOf(error) }));
  });
}
