export interface Sample {
  readonly path: string;
  load(): Promise<{ default: string }>;
}

/** Every row in them is made up. */
export const SAMPLES: readonly Sample[] = [
  { path: 'customers.csv', load: () => import('./samples/customers.csv?raw') },
  { path: 'orders.csv', load: () => import('./samples/orders.csv?raw') },
  { path: 'readings.csv', load: () => import('./samples/readings.csv?raw') },
  { path: 'events.jsonl', load: () => import('./samples/events.jsonl?raw') },
];
