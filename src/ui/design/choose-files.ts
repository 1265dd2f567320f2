type Options = Partial<Pick<HTMLInputElement, 'accept' | 'webkitdirectory'>>;

/** Opens the system's file chooser. Gives no files if it is cancelled. */
export function chooseFiles(options: Options): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
