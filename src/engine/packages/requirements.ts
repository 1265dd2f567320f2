import { SqlError } from '../../sql/sql-error.ts';

const NAME = String.raw`[a-z\d](?:[\w.-]*[a-z\d])?`;
const VERSION = String.raw`(?:[<>]=?|[=!~]=)\s*\d[\w.*+!-]*`;
/** The part of PEP 508 that has no URL, path or marker. */
const REQUIREMENT = new RegExp(
  String.raw`^${NAME}\s*(?:\[\s*${NAME}(?:\s*,\s*${NAME})*\s*\]\s*)?(?:${VERSION}(?:\s*,\s*${VERSION})*)?$`,
  'i',
);
const MAX_LENGTH = 200;

/** The requirements in one form, so that the same list always finds the same entry in the cache. */
export function checkRequirements(packages: readonly string[]): string[] {
  const requirements = packages.map((written) => {
    const text = written.trim();
    if (/[@/\\:]|\.(?:whl|zip|tar\.gz)$/i.test(text)) {
      throw new SqlError(`PACKAGES takes the names of packages, and '${text}' is a URL or a file`, {
        hint: 'To use a wheel of your own, add it to the workspace and name it in IMPORTS.',
      });
    }
    if (text.length > MAX_LENGTH || !REQUIREMENT.test(text)) {
      throw new SqlError(`'${text.slice(0, MAX_LENGTH)}' is not a package's name and version`, {
        hint: "Write each on its own, as in PACKAGES = ('numpy', 'regex==2024.11.6', 'rich>=13,<15').",
      });
    }
    return text.replace(/\s/g, '');
  });
  return [...new Set(requirements)].sort();
}
