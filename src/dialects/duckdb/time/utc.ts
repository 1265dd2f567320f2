export const ONLY_UTC =
  'The time zone is always UTC here. Other zones need the icu extension, which is not included.';

const LOCAL_NOW = 'CAST(system.main.now() AS TIMESTAMP)';

export const TODAY = `CAST(${LOCAL_NOW} AS DATE)`;

/** DuckDB turns `current_date` and its kin into calls of these, unless a column has the name. */
export const CLOCK_MACROS = Object.entries({
  current_date: TODAY,
  current_localtimestamp: LOCAL_NOW,
  current_localtime: `CAST(${LOCAL_NOW} AS TIME)`,
  get_current_time: `CAST(${LOCAL_NOW} AS TIMETZ)`,
})
  .map(([name, body]) => `CREATE TEMP MACRO "${name}"() AS ${body}`)
  .join('; ');

export function isUtc(zone: string): boolean {
  return /^(?:Etc\/)?(?:UTC|GMT)$/i.test(zone);
}
