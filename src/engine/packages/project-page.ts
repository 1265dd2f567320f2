// Reads a project's page of a package index, in JSON (PEP 691) or HTML (PEP 503).
import { decodeHTMLAttribute } from 'entities/decode';
import { z } from 'zod';
import { baseName } from '../../host/files.ts';
import type { Release } from '../../runtimes/python/package-protocol.ts';

export const PAGE_TYPES = 'application/vnd.pypi.simple.v1+json, text/html;q=0.1';

export interface ListedWheel extends Release {
  readonly url: string;
  readonly sha256: string | undefined;
}

const JsonPage = z.object({
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256: z.string().optional() }),
      'requires-python': z.string().nullish(),
      yanked: z.union([z.boolean(), z.string()]).optional(),
    }),
  ),
});

const ANCHOR = /<a\s((?:"[^"]*"|'[^']*'|[^"'>])*)>/gi;
const ATTRIBUTE = /([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

export function listedWheels(text: string, contentType: string, pageUrl: string): ListedWheel[] {
  const files = contentType.includes('json') ? jsonFiles(text, pageUrl) : htmlFiles(text, pageUrl);
  return files.filter(({ filename, url }) => /^[\w.+!-]+\.whl$/.test(filename) && /^https?:/.test(url));
}

function jsonFiles(text: string, pageUrl: string): ListedWheel[] {
  return JsonPage.parse(JSON.parse(text)).files.map((file) => ({
    filename: file.filename,
    url: new URL(file.url, pageUrl).href,
    sha256: file.hashes.sha256?.toLowerCase(),
    requiresPython: file['requires-python'] ?? '',
    yanked: Boolean(file.yanked),
  }));
}

function htmlFiles(text: string, pageUrl: string): ListedWheel[] {
  return Array.from(text.matchAll(ANCHOR), ([, inside]) => {
    const attributes = new Map(
      Array.from(inside!.matchAll(ATTRIBUTE), ([, name, double, single, bare]) => [
        name!.toLowerCase(),
        decodeHTMLAttribute(double ?? single ?? bare ?? ''),
      ]),
    );
    const url = new URL(attributes.get('href') ?? '', pageUrl);
    return {
      filename: decodeURIComponent(baseName(url.pathname)),
      url: url.href,
      sha256: /^#sha256=(.*)/.exec(url.hash)?.[1]?.toLowerCase(),
      requiresPython: attributes.get('data-requires-python') ?? '',
      yanked: attributes.has('data-yanked'),
    };
  });
}
