import type { LaunchOptions } from '@playwright/test';
import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser that `UDFIDDLE_CHROMIUM` names, or else one on PATH. Without either, Playwright's own is used. */
export function findChromium(): string | undefined {
  return (
    process.env.UDFIDDLE_CHROMIUM || COMMANDS.flatMap((name) => which.sync(name, { nothrow: true }) ?? [])[0]
  );
}

export function chromiumLaunchOptions(): LaunchOptions {
  return { executablePath: findChromium(), args: ['--disable-quic'] };
}
