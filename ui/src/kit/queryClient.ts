import { notifyManager, QueryClient } from "@tanstack/react-query";

// The default is a timer, which would draw each answer one task later.
notifyManager.setScheduler(queueMicrotask);

/**
 * The page's one store of loaded data and of running operations. The service is reached over a socket and
 * announces its changes as events, so the browser's online state, retries and timed refreshes are all turned off.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    // No event reaches a query that is not shown, so its data is dropped at once.
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, gcTime: 0 },
    // `operations.ts` removes each operation when its outcome has been shown.
    mutations: { networkMode: "always", gcTime: Infinity },
  },
});
