import { type ComponentType, useEffect, useState } from "react";
import { create } from "zustand";
import { AfterPaint } from "./AfterPaint";
import { ErrorBoundary } from "./ErrorBoundary";

/**
 * Makes a component whose code is loaded when it is first shown, and never before the window's first frame.
 * It does not use `Suspense`, which would hold the component back for 300 ms although its code has arrived.
 */
export function lazyFeature<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const useLoaded = create<{ Feature?: ComponentType<Props> }>(() => ({}));

  function Loader(props: Props) {
    const { Feature } = useLoaded();
    const [failure, setFailure] = useState<{ error: unknown }>();
    useEffect(() => {
      if (Feature) return;
      load().then(
        (Feature) => useLoaded.setState({ Feature }),
        (error: unknown) => setFailure({ error }),
      );
    }, [Feature]);
    if (failure) throw failure.error;
    return Feature && <Feature {...props} />;
  }

  return function LazyFeature(props: Props) {
    return (
      <ErrorBoundary>
        <AfterPaint>
          <Loader {...props} />
        </AfterPaint>
      </ErrorBoundary>
    );
  };
}
