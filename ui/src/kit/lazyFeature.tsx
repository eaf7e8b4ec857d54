import { type ComponentType, lazy, Suspense } from "react";
import { AfterPaint } from "./AfterPaint";
import { ErrorBoundary } from "./ErrorBoundary";

/** Makes a component whose code is loaded when it is first shown, and never before the window's first frame. */
export function lazyFeature<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const Feature = lazy(async () => ({ default: await load() }));
  return function LazyFeature(props: Props) {
    return (
      <ErrorBoundary>
        <Suspense>
          <AfterPaint>
            <Feature {...props} />
          </AfterPaint>
        </Suspense>
      </ErrorBoundary>
    );
  };
}
