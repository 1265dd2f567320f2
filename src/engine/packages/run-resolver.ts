import { decodeText } from '../../host/files.ts';
import { onMessage } from '../../host/host.ts';
import type { FromResolver, PackageFile, ToResolver } from '../../runtimes/python/package-protocol.ts';
import type { PackageSource, SourceOptions } from './package-source.ts';

/** Starts a resolver in a sandbox of its own, answers its questions, and ends it. */
export async function runResolver(
  requirements: readonly string[],
  source: PackageSource,
  { host, assets, signal, onProgress }: SourceOptions,
): Promise<readonly PackageFile[]> {
  const micropip = await source.micropip();
  onProgress('Finding packages');
  const code = decodeText(await assets.read('python/resolver.js', () => {}));

  const answer = async (op: 'asset' | 'project' | 'wheel', name: string): Promise<ToResolver> => {
    if (op === 'asset') return { op, name, bytes: await assets.read(name, () => {}) };
    if (op === 'wheel')
      return { op, name, bytes: (await source.file({ source: 'index', filename: name })).bytes };
    const wheels = await source.project(name);
    const releases = wheels?.map(({ filename, requiresPython, yanked }) => ({
      filename,
      requiresPython,
      yanked,
    }));
    return { op, name, releases };
  };

  let fail: (error: unknown) => void = () => {};
  const worker = await host.startSandbox(code, (reason) => fail(new Error(`the resolver ${reason}`)));
  const post = (message: ToResolver): void => worker.port.postMessage(message);
  return new Promise<readonly PackageFile[]>((resolve, reject) => {
    fail = reject;
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    onMessage(worker.port, (data) => {
      const message = data as FromResolver;
      if (message.op === 'resolved') resolve(message.files);
      else if (message.op === 'failed') reject(new Error(message.message));
      else answer(message.op, message.name).then(post, reject);
    });
    post({ op: 'resolve', requirements, micropip, useDistribution: source.usesDistribution });
  }).finally(() => worker.terminate());
}
