import { type Preview, type PreviewRequest, previewFile } from '../workspace/import/preview.ts';

/** How much is done, in whole percent, and at last the preview. */
export type ImportMessage = number | Preview;

const post = (message: ImportMessage): void => postMessage(message);

addEventListener('message', async ({ data }: MessageEvent<PreviewRequest>) => {
  let reported = 0;
  const report = (done: number): void => {
    const percent = Math.floor(done * 100);
    if (percent <= reported) return;
    reported = percent;
    post(percent);
  };
  post(await previewFile(data, report));
});
