/** What a page asks of the service worker. `cache` comes with a port, which is told whether it worked. */
export type WorkerRequest = 'cache' | 'take-over';
