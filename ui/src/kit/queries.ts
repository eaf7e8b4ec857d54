// Reads data from the service for a component, and keeps it current.

import { hashKey, keepPreviousData, type QueryKey, skipToken, useQuery } from "@tanstack/react-query";
import { useCallback, useEffect, useEffectEvent } from "react";
import {
  asProblem,
  call,
  type CallName,
  type Event,
  type Input,
  onEvent,
  type Output,
  type Problem,
} from "../backend";
import { queryClient } from "./queryClient";

/** A failure counts as an answer, so it stays on screen while the call is made again. */
type Answer<Name extends CallName> = { data?: Output<Name>; problem?: Problem };

async function load<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  signal: AbortSignal,
): Promise<Answer<Name>> {
  const answer = await call(name, input).then(
    (data) => ({ data }),
    (error: unknown) => ({ problem: asProblem(error) }),
  );
  // The call is given up when its view closes, so a view that returns never gets an answer from before it left.
  signal.throwIfAborted();
  return answer;
}

/** A call that is under way may miss the change, so one more follows it, however many changes arrive meanwhile. */
async function refetch(queryKey: QueryKey) {
  const filters = { queryKey, exact: true };
  const fetchOrJoin = () => queryClient.refetchQueries(filters, { cancelRefetch: false });
  if (queryClient.isFetching(filters) > 0) await fetchOrJoin();
  await fetchOrJoin();
}

/**
 * Makes a call that reads data. It makes the call again when the input changes, when a lost connection is back,
 * and when `reloadOn` accepts an event. A null input loads nothing.
 * `data` always belongs to the current input. `latest` keeps the previous input's data until the new answer comes.
 */
export function useBackendQuery<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  reloadOn?: (event: Event) => boolean,
) {
  const query = useQuery<Answer<Name>>(
    {
      queryKey: [name, input],
      queryFn: input ? ({ signal }) => load(name, input, signal) : skipToken,
      placeholderData: keepPreviousData,
    },
    queryClient,
  );
  const key = hashKey([name, input]);
  const reload = useCallback(() => void refetch(JSON.parse(key) as QueryKey), [key]);

  const isOutdatedBy = useEffectEvent((event: Event) => event.kind === "reconnected" || reloadOn?.(event));
  useEffect(() => {
    return onEvent((event) => isOutdatedBy(event) && reload());
  }, [reload]);

  const current = query.isPlaceholderData ? undefined : query.data;
  return {
    data: current?.data,
    latest: query.data?.data,
    problem: current?.problem,
    loading: input !== null && !current,
    reload,
  };
}
