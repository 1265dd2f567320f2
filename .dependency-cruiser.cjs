// Which folders of `src/` may import which. docs/architecture.md says why.
const core = ['sql', 'host', 'values', 'catalog', 'compiler', 'runtimes'];
const product = [...core, 'builtins', 'dialects', 'engine', 'language', 'checks', 'workspace'];

const allowedImports = {
  sql: [],
  host: [],
  values: ['sql'],
  catalog: ['sql'],
  compiler: ['sql', 'values', 'catalog'],
  builtins: ['sql', 'values', 'compiler'],
  runtimes: ['sql', 'host', 'values', 'catalog'],
  dialects: [...core, 'builtins'],
  engine: core,
  language: ['sql', 'catalog', 'compiler'],
  checks: [...core, 'engine'],
  workspace: [...core, 'engine'],
  browser: product,
  node: product,
  ui: [...product, 'browser'],
  cli: [...product, 'node'],
};

const error = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(allowedImports).map(([folder, allowed]) =>
      error(
        `${folder}-imports`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
      ),
    ),
    error(
      'unknown-folder',
      { path: '^src/', pathNot: `^src/(${Object.keys(allowedImports).join('|')})/` },
      {},
    ),
    error(
      'siblings-stay-apart',
      { path: '^src/(runtimes|dialects)/([^/]+)/' },
      { path: '^src/$1/[^/]+/', pathNot: '^src/$1/$2/' },
    ),
    error(
      'react-only-in-ui',
      { path: '^src/', pathNot: '^src/ui/' },
      { path: 'node_modules/(react|react-dom|zustand)/' },
    ),
    error(
      'node-only-in-its-host',
      { path: '^src/', pathNot: '^src/(node|cli)/' },
      { dependencyTypes: ['core'] },
    ),
    error('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
